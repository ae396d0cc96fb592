//! The expert panels' rules, and the other policies that predval writes.
