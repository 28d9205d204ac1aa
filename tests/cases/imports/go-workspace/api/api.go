package api // Größe 📦

import _ "example.com/api-store/rows"
import _ "example.com/api/errors"
import _ "errors"
