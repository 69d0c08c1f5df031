"""The inference of Fukuoka et al., `all-pairs` and `best-pairs`. Section numbers refer to their paper."""
