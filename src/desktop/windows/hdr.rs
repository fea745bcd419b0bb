//! Capture of monitors that have HDR on.
//!
//! There Windows shows a page's white several times brighter than the top of an 8-bit capture, so all pale colours come
//! out white. Such a monitor is captured in floats, by desktop duplication. Any other keeps xcap's picture.

use windows::Win32::Devices::Display::*;
use windows::Win32::Foundation::{HMODULE, LUID};
use windows::Win32::Graphics::Direct3D::D3D_DRIVER_TYPE_UNKNOWN;
use windows::Win32::Graphics::Direct3D11::*;
use windows::Win32::Graphics::Dxgi::Common::*;
use windows::Win32::Graphics::Dxgi::*;
use windows::core::Interface;

use crate::desktop::scrgb::Levels;
use crate::desktop::xcap_capture::XcapCapture;
use crate::desktop::{Capture, DesktopError, Result, Screen, Shot};
use crate::pixels::{ImageRect, Picture};

/// How long the first frame may take, in milliseconds.
const FIRST_FRAME: u32 = 250;

#[derive(Default)]
pub struct HdrCapture {
    plain: XcapCapture,
    /// For each screen of the latest call of `screens`.
    duplicates: Vec<Option<Duplicate>>,
}

impl Capture for HdrCapture {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        // A program may have only one duplicate of a monitor.
        self.rest();
        let mut shots = self.plain.screens()?;
        let bright = bright_monitors().unwrap_or_default();
        for shot in &mut shots {
            let duplicate = bright.iter().find_map(|monitor| Duplicate::open(monitor, &shot.screen));
            let whole = ImageRect { x: 0, y: 0, width: shot.screen.width as i32, height: shot.screen.height as i32 };
            let picture = duplicate.as_ref().and_then(|duplicate| duplicate.picture(whole, FIRST_FRAME));
            self.duplicates.push(duplicate.filter(|_| picture.is_some()));
            if let Some(mut picture) = picture {
                picture.pointer = shot.picture.pointer;
                shot.picture = picture;
            }
        }
        Ok(shots)
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        match self.duplicates.get(screen.index) {
            Some(Some(duplicate)) => {
                duplicate.picture(area, 0).ok_or_else(|| DesktopError::Capture("the monitors have changed".into()))
            }
            _ => self.plain.region(screen, area),
        }
    }

    fn rest(&mut self) {
        self.duplicates.clear();
    }
}

/// A monitor that shows a page's white above the top of an 8-bit capture, which is 1.
struct BrightMonitor {
    name: [u16; 32],
    white: f32,
}

fn header<T>(kind: DISPLAYCONFIG_DEVICE_INFO_TYPE, adapter: LUID, id: u32) -> DISPLAYCONFIG_DEVICE_INFO_HEADER {
    DISPLAYCONFIG_DEVICE_INFO_HEADER { r#type: kind, size: size_of::<T>() as u32, adapterId: adapter, id }
}

fn bright_monitor(path: &DISPLAYCONFIG_PATH_INFO) -> Option<BrightMonitor> {
    let (source, target) = (path.sourceInfo, path.targetInfo);
    let mut level = DISPLAYCONFIG_SDR_WHITE_LEVEL {
        header: header::<DISPLAYCONFIG_SDR_WHITE_LEVEL>(
            DISPLAYCONFIG_DEVICE_INFO_GET_SDR_WHITE_LEVEL,
            target.adapterId,
            target.id,
        ),
        SDRWhiteLevel: 0,
    };
    let mut name = DISPLAYCONFIG_SOURCE_DEVICE_NAME {
        header: header::<DISPLAYCONFIG_SOURCE_DEVICE_NAME>(
            DISPLAYCONFIG_DEVICE_INFO_GET_SOURCE_NAME,
            source.adapterId,
            source.id,
        ),
        viewGdiDeviceName: [0; 32],
    };
    // SAFETY: each structure begins with a header that gives its size.
    let is_known = unsafe {
        DisplayConfigGetDeviceInfo((&raw mut level).cast()) == 0
            && DisplayConfigGetDeviceInfo((&raw mut name).cast()) == 0
    };
    let white = level.SDRWhiteLevel as f32 / 1000.0;
    (is_known && white > 1.0).then_some(BrightMonitor { name: name.viewGdiDeviceName, white })
}

fn bright_monitors() -> Option<Vec<BrightMonitor>> {
    let (mut path_count, mut mode_count) = (0, 0);
    // SAFETY: the lists are as long as the counts that go with them.
    unsafe {
        GetDisplayConfigBufferSizes(QDC_ONLY_ACTIVE_PATHS, &mut path_count, &mut mode_count).ok().ok()?;
        let mut paths = vec![DISPLAYCONFIG_PATH_INFO::default(); path_count as usize];
        let mut modes = vec![DISPLAYCONFIG_MODE_INFO::default(); mode_count as usize];
        QueryDisplayConfig(
            QDC_ONLY_ACTIVE_PATHS,
            &mut path_count,
            paths.as_mut_ptr(),
            &mut mode_count,
            modes.as_mut_ptr(),
            None,
        )
        .ok()
        .ok()?;
        Some(paths.iter().take(path_count as usize).filter_map(bright_monitor).collect())
    }
}

/// A monitor's frames, and a copy of the latest that the processor can read.
struct Duplicate {
    frames: IDXGIOutputDuplication,
    context: ID3D11DeviceContext,
    latest: ID3D11Texture2D,
    height: usize,
    levels: Levels,
}

/// Whether `output` is that monitor, is where `screen` is, and can be captured upright in HDR.
fn is_output(output: &DXGI_OUTPUT_DESC1, monitor: &BrightMonitor, screen: &Screen) -> bool {
    let place = output.DesktopCoordinates;
    output.DeviceName == monitor.name
        && (place.left, place.top) == (screen.area.x, screen.area.y)
        && output.ColorSpace == DXGI_COLOR_SPACE_RGB_FULL_G2084_NONE_P2020
        && matches!(output.Rotation, DXGI_MODE_ROTATION_IDENTITY | DXGI_MODE_ROTATION_UNSPECIFIED)
}

impl Duplicate {
    fn open(monitor: &BrightMonitor, screen: &Screen) -> Option<Self> {
        // SAFETY: the calls take live objects, and places for their results.
        unsafe {
            let factory: IDXGIFactory1 = CreateDXGIFactory1().ok()?;
            let (adapter, output) = (0..).map_while(|index| factory.EnumAdapters1(index).ok()).find_map(|adapter| {
                let mut outputs = (0..).map_while(|index| adapter.EnumOutputs(index).ok()?.cast::<IDXGIOutput6>().ok());
                let output =
                    outputs.find(|output| output.GetDesc1().is_ok_and(|it| is_output(&it, monitor, screen)))?;
                Some((adapter.clone(), output))
            })?;
            let (mut device, mut context, mut latest) = (None, None, None);
            D3D11CreateDevice(
                &adapter,
                D3D_DRIVER_TYPE_UNKNOWN,
                HMODULE::default(),
                D3D11_CREATE_DEVICE_FLAG(0),
                None,
                D3D11_SDK_VERSION,
                Some(&mut device),
                None,
                Some(&mut context),
            )
            .ok()?;
            let device: ID3D11Device = device?;
            let frames = output
                .DuplicateOutput1(&device, 0, &[DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_B8G8R8A8_UNORM])
                .ok()?;
            let mode = frames.GetDesc().ModeDesc;
            if (mode.Format, mode.Width as usize, mode.Height as usize)
                != (DXGI_FORMAT_R16G16B16A16_FLOAT, screen.width, screen.height)
            {
                return None;
            }
            let readable = D3D11_TEXTURE2D_DESC {
                Width: mode.Width,
                Height: mode.Height,
                MipLevels: 1,
                ArraySize: 1,
                Format: mode.Format,
                SampleDesc: DXGI_SAMPLE_DESC { Count: 1, Quality: 0 },
                Usage: D3D11_USAGE_STAGING,
                CPUAccessFlags: D3D11_CPU_ACCESS_READ.0 as u32,
                ..Default::default()
            };
            device.CreateTexture2D(&readable, None, Some(&mut latest)).ok()?;
            Some(Self {
                frames,
                context: context?,
                latest: latest?,
                height: screen.height,
                levels: Levels::new(monitor.white),
            })
        }
    }

    /// Copies the newest frame, and says whether there was one. A move of the pointer alone makes no frame.
    fn refresh(&self, wait: u32) -> windows::core::Result<bool> {
        let (mut about, mut frame) = (DXGI_OUTDUPL_FRAME_INFO::default(), None);
        // SAFETY: the two textures have one size and format, and the frame is not used after its release.
        unsafe {
            match self.frames.AcquireNextFrame(wait, &mut about, &mut frame) {
                Err(error) if error.code() == DXGI_ERROR_WAIT_TIMEOUT => return Ok(false),
                acquired => acquired?,
            }
            let frame =
                frame.and_then(|frame| frame.cast::<ID3D11Texture2D>().ok()).filter(|_| about.LastPresentTime != 0);
            let is_new = frame.map(|frame| self.context.CopyResource(&self.latest, &frame)).is_some();
            self.frames.ReleaseFrame().map(|()| is_new)
        }
    }

    /// With a `wait`, a new frame must come. The first that is offered may be empty, so it is asked for twice.
    fn picture(&self, area: ImageRect, wait: u32) -> Option<Picture> {
        if !self.refresh(wait).ok()? && wait > 0 && !self.refresh(wait).ok()? {
            return None;
        }
        let mut mapped = D3D11_MAPPED_SUBRESOURCE::default();
        // SAFETY: while the texture is mapped, `pData` points to its rows, which are `RowPitch` bytes apart.
        unsafe {
            self.context.Map(&self.latest, 0, D3D11_MAP_READ, 0, Some(&mut mapped)).ok()?;
            let pitch = mapped.RowPitch as usize / size_of::<u16>();
            let frame = std::slice::from_raw_parts(mapped.pData.cast(), pitch * self.height);
            let picture = self.levels.picture(frame, pitch, area);
            self.context.Unmap(&self.latest, 0);
            picture
        }
    }
}
