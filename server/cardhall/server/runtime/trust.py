"""Which certificates a node trusts when it connects to others."""

import ssl


def system_trust() -> ssl.SSLContext:
    """The system's authorities, or those of SSL_CERT_FILE and SSL_CERT_DIR. It blocks, so keep the result."""
    context = ssl.create_default_context()
    # From Python 3.13 the default demands extensions that private authorities often leave out.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
