//! Files, folders and standard input to pixels or text, within the limits.
