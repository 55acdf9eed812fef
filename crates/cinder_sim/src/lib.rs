//! The Cinder particle simulation
