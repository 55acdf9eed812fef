//! The Cinder particle renderer
