# From the top of the checkout: conda env create -f environment.yml
name: frequentiment
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # pip brings all the rest at the pinned versions, ipykernel and scikit-posthocs included.
  - pip:
      - --constraint constraints.txt
      - .
