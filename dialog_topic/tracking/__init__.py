"""The event loop, online Viterbi, the model, its file and its training."""
