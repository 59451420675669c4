"""The default classifier: linear models of the topic and of a shift, folded into one table."""
