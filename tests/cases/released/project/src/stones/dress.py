NOTE = """unended
