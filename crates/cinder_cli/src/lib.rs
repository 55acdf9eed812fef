//! Checks, converts, simulates and renders Cinder effects
