package desk
import _ "ex.test/kiln"
