# Fair Ludo behind Caddy, which gets and renews the certificate. docs/hosting.md says how to start it.
name: fair-ludo

services:
  ludo:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    command: ["--public-url", "https://${LUDO_DOMAIN:?set it to your domain, such as ludo.example.org}"]
    environment:
      # Safe only while this service publishes no port, so that Caddy alone can reach it.
      FORWARDED_ALLOW_IPS: "*"
      # Passed on if it is set.
      LUDO_CREATE_KEY:
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - games:/data

  caddy:
    image: docker.io/library/caddy:2
    depends_on: [ludo]
    environment:
      LUDO_DOMAIN: ${LUDO_DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    restart: unless-stopped
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data

volumes:
  games:
  certificates:
