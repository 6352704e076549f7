format: jb-book
root: index
parts:
  - caption: The study, on your run
    chapters:
      - file: 01_data_preparation
      - file: 02_lexicon_generation
      - file: 03_threshold_tuning
      - file: 04_ensembles
      - file: 05_supervised_baselines
      - file: 06_statistics
      - file: 07_beyond_the_article
      - file: your_verdicts
      - file: your_domains
        sections:
          - glob: run-*
  - caption: The recorded run
    chapters:
      - file: ten_domains
        sections:
          - glob: ten-*
      - file: verdicts
      - file: speed
      - file: accuracy
      - file: report_quality
      - file: sources
      - file: departures
      - file: map
      - file: exhibits
  - caption: Teaching
    chapters:
      - file: teaching
      - file: project
      - file: glossary
  - caption: Manual
    chapters:
      - file: manual/own-reviews
      - file: manual/report
      - file: manual/methods
      - file: manual/lexicon
      - file: manual/protocol
      - file: manual/formats
      - file: manual/runs
      - file: manual/clusters
      - file: manual/reference
      - file: manual/code
  - caption: About
    chapters:
      - file: references
      - file: colophon
