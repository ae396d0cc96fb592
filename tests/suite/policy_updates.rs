//! Policies and changes of class between two runs.
