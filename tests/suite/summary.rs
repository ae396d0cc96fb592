//! What the clinicians' summary says, against the report's results.
