package d
import _ "ex.test/pot/k"
