"""The names that belong to Ruby, to Rails and to the outside gems of one project."""

import re

from archline.checker.languages.ruby.inflection import squashed, underscored
from archline.checker.languages.ruby.standard import FEATURE_OF_CONSTANT, is_standard

# A Gemfile names only `rails` for all of the first, and often none of the last.
_WELL_KNOWN = """abstract_controller action_cable action_controller action_dispatch action_mailbox
    action_mailer action_text action_view active_job active_model active_record active_storage
    active_support arel i18n mime rack rails minitest rake rspec rubocop""".split()
_OF_NET = re.compile(
    r"Net::(?:(FTP|HTTP|IMAP|POP|SMTP)|OpenTimeout|ReadTimeout|WriteTimeout|Proto)"
)


class Libraries:
    """`own` has the names of the gems in the repository, and `outside` those of the others."""

    def __init__(self, own: set[str], outside: set[str]) -> None:
        self._gems = {squashed(name) for name in outside}
        # How `require` spells each top-level name, by its squashed form.
        self._features: dict[str, str] = {}
        own_names = set(map(squashed, own))
        # The gem `rack-attack` has `Rack::Attack`, and `ruby-saml` may have `RubySaml`.
        starts = [name.partition("-")[0] for name in sorted(outside)]
        for name in [*starts, *sorted(outside), *_WELL_KNOWN]:
            if squashed(name) not in own_names:
                self._features[squashed(name)] = name
        self._own_names = own_names

    def has_namespace(self, name: str) -> bool:
        """For the first part of a constant or of a required path."""
        if squashed(name) in self._own_names:
            return False
        is_of_ruby = name in FEATURE_OF_CONSTANT or name in ("Net", "net") or is_standard(name)
        return is_of_ruby or squashed(name) in self._features

    def has_gem_for(self, parts: list[str]) -> bool:
        """As `sidekiq-cron` is for `Sidekiq::Cron::Job`, and for `sidekiq/cron/job`."""
        return any(squashed("".join(parts[:count])) in self._gems for count in (2, 3))

    def feature_for(self, constant: str) -> str:
        """A constant as `require` would spell it, so that one rule about a gem holds for both."""
        first, _, rest = constant.partition("::")
        of_net = _OF_NET.match(constant)
        if of_net:
            return f"net/{(of_net[1] or 'protocol').lower()}"
        feature = FEATURE_OF_CONSTANT.get(first)
        if feature and not self.has_gem_for(constant.split("::")):
            return feature
        feature = feature or self._features.get(squashed(first)) or underscored(first)
        return f"{feature}/{underscored(rest)}".rstrip("/")
