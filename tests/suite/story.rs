//! What the main part of a report holds, and in whose words.
