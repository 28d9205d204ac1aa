source lib/stones.sh
source .venv/bin/activate
