"""Tablepedia's learner: the roles of names, learnt from a whole corpus without labels."""
