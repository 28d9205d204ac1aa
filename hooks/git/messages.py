"""What the commits of a branch say of themselves."""

from archline.hooks.git.process import Git


def messages_since(git: Git, base: str) -> list[str]:
    """Those of the commits after `base`, merges aside, the oldest first."""
    if git.commit_id("HEAD") is None or git.commit_id(base) is None:
        return []
    options = ("-z", "--reverse", "--no-merges", "--no-show-signature", "--encoding=UTF-8")
    messages = git.fields("log", *options, "--format=%B", f"{base}..HEAD", "--")
    return [message.strip() for message in messages]
