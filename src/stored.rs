//! The envelope of every binary file that Shuyu writes: models and index shards.
//!
//! ```text
//! "SHUYU" | kind (1 byte) | version (1 byte) | raw DEFLATE of the postcard encoding
//! ```

use serde::Serialize;
use serde::de::DeserializeOwned;

const MAGIC: &[u8] = b"SHUYU";
/// No file of ours unpacks to more, so a damaged one cannot exhaust memory.
const MAX_UNPACKED: usize = 256 << 20;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum StoredError {
    #[error("this is not a Shuyu {0} file")]
    WrongKind(&'static str),
    #[error("this {name} file has format version {found}, and this release reads version {wanted}")]
    Version { name: &'static str, found: u8, wanted: u8 },
    #[error("this {0} file is damaged")]
    Corrupt(&'static str),
}

pub trait Stored: Serialize + DeserializeOwned {
    const NAME: &'static str;
    const KIND: u8;
    const VERSION: u8;

    fn to_bytes(&self) -> Vec<u8> {
        let plain = postcard::to_stdvec(self).expect("stored types hold nothing that postcard refuses");
        [MAGIC, &[Self::KIND, Self::VERSION], &miniz_oxide::deflate::compress_to_vec(&plain, 9)].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, StoredError> {
        match bytes.strip_prefix(MAGIC) {
            Some([kind, ..]) if *kind != Self::KIND => Err(StoredError::WrongKind(Self::NAME)),
            Some([_, found, ..]) if *found != Self::VERSION => {
                Err(StoredError::Version { name: Self::NAME, found: *found, wanted: Self::VERSION })
            }
            Some([_, _, packed @ ..]) => miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_UNPACKED)
                .ok()
                .and_then(|plain| postcard::from_bytes(&plain).ok())
                .ok_or(StoredError::Corrupt(Self::NAME)),
            _ => Err(StoredError::WrongKind(Self::NAME)),
        }
    }
}

/// A model that ships with this release, as a file of `models/` compiled into the program.
pub trait Bundled: Stored + 'static {
    const FILE: &'static str;

    /// Unpacks it on first use.
    fn bundled() -> &'static Self;
}

macro_rules! bundled {
    ($type:ty, $file:literal, name: $name:literal, kind: $kind:literal, version: $version:literal) => {
        impl $crate::stored::Stored for $type {
            const NAME: &'static str = $name;
            const KIND: u8 = $kind;
            const VERSION: u8 = $version;
        }

        impl $crate::stored::Bundled for $type {
            const FILE: &'static str = $file;

            fn bundled() -> &'static Self {
                static MODEL: std::sync::LazyLock<$type> = std::sync::LazyLock::new(|| {
                    let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", $file));
                    $crate::stored::Stored::from_bytes(bytes).expect("`shuyu train` has written the bundled models")
                });
                &MODEL
            }
        }
    };
}
pub(crate) use bundled;
