# An ntfy server as a relay for Thereabouts, behind a proxy that does TLS. docs/relay.md says how to set it up.

# Only the proxy may reach this port, since ntfy believes the address in X-Forwarded-For.
listen-http: "127.0.0.1:2586"
behind-proxy: true

# Attachments, accounts, email and Firebase are off because nothing here turns them on.
web-root: disable

# Phones take a message for 12 hours, and it has to outlast a restart.
cache-file: /var/cache/ntfy/cache.db
cache-duration: 12h
# Without the write-ahead log, a read that meets a write can fail.
cache-startup-queries: |
  pragma journal_mode = WAL;
  pragma synchronous = normal;

# A phone gives up a stream after 100 seconds of silence, and each sign of life wakes it.
keepalive-interval: 45s

# A phone reads two topics for each contact. ntfy's own limit is 15,000.
global-topic-limit: 1000000

# The rest are for each internet address, which a household or a mobile carrier's customers share. They suit about 200
# phones: each has one stream, and for a while a dead one too. After a restart each makes two calls at once.
visitor-subscription-limit: 500
visitor-request-limit-burst: 1000
visitor-request-limit-replenish: 1s
visitor-message-daily-limit: 20000
# Newer versions also limit new topics, and after a restart every topic is new. 2.21 ignores this.
visitor-topic-creation-limit-burst: 5000
visitor-topic-creation-limit-replenish: 1s

# More detailed levels log topics and addresses.
log-level: warn
