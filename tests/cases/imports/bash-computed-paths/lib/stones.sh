. "$MILL_HOME/lib/parts/wheel.sh"
