"""The Markov chain over topics: forward-backward, Viterbi, transitions and calibration."""
