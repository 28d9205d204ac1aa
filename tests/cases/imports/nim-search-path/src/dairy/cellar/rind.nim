from ".."/whey import nil
