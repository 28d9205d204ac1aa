(ns yarn.silk)
