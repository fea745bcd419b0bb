//! From pixels to a solution: `cargo run --example pixels -- screenshots/queens.png`

use queensbot::{Solution, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a screenshot")?;
    let image = image::open(path)?.into_rgb8();
    let answer = Solver::new().solve_pixels(image.width() as usize, image.height() as usize, image.into_raw())?;
    println!("{}", answer.rows.join("\n"));
    match answer.solution {
        Solution::Queens(queens) => println!("queens at {queens:?}"),
        Solution::Sudoku(rows) => rows.iter().for_each(|row| println!("{row:?}")),
        other => println!("{other:?}"),
    }
    Ok(())
}
