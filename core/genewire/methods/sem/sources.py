"""Citations. A methods paragraph names each by what stands before its first "),"."""

THESIS = (
    "Li (thesis), Research on the inference of gene regulatory networks modeled with structural "
    "equation models"
)
CAI = "Cai et al. (2013), PLoS Comput Biol, doi:10.1371/journal.pcbi.1003068"
