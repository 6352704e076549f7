title: Frequentiment
author: the Frequentiment developers
copyright: "2027"
exclude_patterns: [_build, downloads, extra]

execute:
  execute_notebooks: "off"  # papermill has run them
  stderr_output: remove

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, frequentiment.report.extension]
  config:
    autodoc_typehints: none
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    napoleon_use_ivar: true
    napoleon_use_param: false
    napoleon_use_rtype: false
    myst_heading_anchors: 3
    nitpick_ignore_regex: [["py:class", ".*"]]  # other libraries' pages are not on this disk
    html_extra_path: [extra]  # MathJax: in _static it would be loaded twice
    mathjax_path: tex-svg-full.js
    mathjax3_config: {startup: {elements: [.math]}}  # never a domain's name in the sidebar
    smartquotes: false  # names and options stay as they were typed
    html_copy_source: false  # the sources hold the solutions
    html_show_copyright: false
    html_context: {default_mode: light}
    html_theme_options:
      extra_footer: Prose under CC BY 4.0, code under GPL-3.0-or-later.
      navbar_persistent: []
      use_download_button: false
      use_fullscreen_button: false
      home_page_in_toc: true
