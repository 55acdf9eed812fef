//! Cinder's benchmarks
