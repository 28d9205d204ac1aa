return { count = 8 }
