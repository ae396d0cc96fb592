//! The figures from the papers, and the values on marks.
