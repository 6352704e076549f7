"""The methods of Augustyniak et al. (2016): an estimator for each, beside its equations.

Read `tokeniser`, `fixed`, `frequentiment`, `thresholds`, `orientation`, `supervised` and
`ensemble`, in that order.
"""
