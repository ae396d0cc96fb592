//! The laboratory's own PP3/BP4 rule.
