# 🔥
source "${BASH_SOURCE%/*}/gear/scythe.sh"

reap() { swing; }
