include(":app", ":core:tide-tables", ":sample")
