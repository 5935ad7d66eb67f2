"""The bundled TOML files, what such files may say, and how they are packed for the kernels."""
