//! Tells a code's own points from the total with which a cell may end.

/// How a number is set beside its code.
#[derive(Clone, Copy, Debug, PartialEq)]
enum NumberForm {
    /// As in `PP3_2_points`, which no total is.
    Tied,
    /// As in `PP3 (2 points)`.
    Bracketed,
    /// As in `PP3 = 2 points`.
    Loose,
}

/// What one code counts for, and what it would without its number. Benign points are negative.
#[derive(Clone, Copy, Debug)]
pub struct CodePoints {
    /// As the cell is read.
    pub as_read: i8,
    without_number: i8,
    form: Option<NumberForm>,
    is_signed: bool,
}

impl CodePoints {
    /// `qualifiers` is the text after the code's name.
    pub fn new(as_read: i8, without_number: i8, qualifiers: &str) -> Self {
        let number = qualifiers.find(|digit: char| digit.is_ascii_digit());
        let before = number.map(|start| &qualifiers[..start]);
        let form = before.map(|before| match before {
            _ if before.contains(['(', '[']) => NumberForm::Bracketed,
            "_" | "_+" | "_-" => NumberForm::Tied,
            _ => NumberForm::Loose,
        });

        Self {
            as_read,
            without_number,
            form,
            is_signed: before.is_some_and(|before| before.ends_with(['+', '-'])),
        }
    }
}

/// Whether the number of a cell's last code is also the sum of its codes, and it matters which.
pub fn may_end_in_total(codes: &[CodePoints]) -> bool {
    let Some((last, earlier)) = codes.split_last() else {
        return false;
    };
    // Where each code has its points in one form, so has the last.
    let is_its_own = last.form.is_none_or(|form| form == NumberForm::Tied)
        || earlier.iter().all(|code| code.form == last.form);
    if is_its_own || last.as_read == last.without_number {
        return false;
    }

    let of_earlier: i16 = earlier.iter().map(|code| i16::from(code.as_read)).sum();
    let (sum, number) = (
        of_earlier + i16::from(last.without_number),
        i16::from(last.as_read),
    );
    sum == number || (!last.is_signed && sum == -number)
}
