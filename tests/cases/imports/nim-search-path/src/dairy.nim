# 🧀
import
  std/[os, json],
  dairy / [
    curds as c,  # and whey
    cellar/rind,
  ],
  churn
when defined(windows): import "dairy/cold" except frost
runnableExamples:
  import dairy/whey
