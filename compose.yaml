name: umpire # Or the volume would be named after this folder, and be left behind by a move.

services:
  umpire:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?copy .env.example to .env and put the token in it}
      UMPIRE_DISCORD_API: ${UMPIRE_DISCORD_API:-}
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # It rotates; the default does not.

volumes:
  data:
