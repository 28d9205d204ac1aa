# shellcheck source=parts/twine.sh
. "$(locate_twine)"
