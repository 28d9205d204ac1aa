# 🔥
import ./brine

const kippers* = salt * 2
