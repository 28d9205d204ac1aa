@_exported import Moon
