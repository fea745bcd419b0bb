//! ICC profiles. A display's profile moves all colours a little and alike, which the reader does not mind, so only
//! pictures in a space far from sRGB, such as ProPhoto or linear light, pay for a conversion. Converting every
//! picture would nearly double a run: a 4K screenshot takes 42 ms of CPU with it, and 22 ms without.

use moxcms::{ColorProfile, DataColorSpace, TransformOptions, Xyzd};

use crate::pixels::Layout;

/// In XYZ. The primaries of Display P3 are within 0.1 of sRGB's; those of Adobe RGB and ProPhoto are 0.17 and more away.
const NEAR_PRIMARY: f64 = 0.12;
/// The light that a half-way sample stands for: 0.21 in sRGB, 0.29 with a gamma of 1.8, and 0.5 in linear light.
const NEAR_MIDTONE: std::ops::Range<f32> = 0.17..0.27;
/// Pixels converted at a time, so that no second frame is needed.
const STRIP_PIXELS: usize = 16_384;

/// Converts `data` to sRGB if its profile is far from that. A broken profile is ignored.
pub(super) fn bring_near_srgb(profile: &[u8], data: &mut [u8], layout: Layout) {
    let Ok(profile) = ColorProfile::new_from_slice(profile) else { return };
    let srgb = ColorProfile::new_srgb();
    if profile.color_space != DataColorSpace::Rgb || is_near(&profile, &srgb) {
        return;
    }
    let channels = if layout == Layout::Rgb { moxcms::Layout::Rgb } else { moxcms::Layout::Rgba };
    let Ok(transform) = profile.create_transform_8bit(channels, &srgb, channels, TransformOptions::default()) else {
        return;
    };
    let mut converted = vec![0; STRIP_PIXELS * layout.bytes()];
    for strip in data.chunks_mut(converted.len()) {
        let converted = &mut converted[..strip.len()];
        if transform.transform(strip, converted).is_ok() {
            strip.copy_from_slice(converted);
        }
    }
}

fn is_near(profile: &ColorProfile, srgb: &ColorProfile) -> bool {
    let primaries = |of: &ColorProfile| [of.red_colorant, of.green_colorant, of.blue_colorant];
    let near = |(a, b): (Xyzd, Xyzd)| [a.x - b.x, a.y - b.y, a.z - b.z].iter().all(|gap| gap.abs() < NEAR_PRIMARY);
    let curve = profile.green_trc.as_ref().and_then(|curve| curve.make_linear_evaluator().ok());
    primaries(profile).into_iter().zip(primaries(srgb)).all(near)
        && curve.is_some_and(|curve| NEAR_MIDTONE.contains(&curve.evaluate_value(0.5)))
}
