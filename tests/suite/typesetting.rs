//! Links, formulas, and figures that cannot be computed.
