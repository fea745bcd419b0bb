//! Turns a reading and its solution into moves; acts, reads again and repairs.
