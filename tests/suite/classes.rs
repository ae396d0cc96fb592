//! ACMG codes, labels that rest on PP3 or BP4, and changes of class.
