info: {description: 'Reiner Knizia''s card game L.L.A.M.A., played over days.


    Sign up with `POST /players`, and send the token as `Authorization: Bearer <token>`. The scope

    `play` includes `read`, and `account` covers settings, tokens, all webhooks, export and deletion.


    An app gets a token by OAuth 2 instead, and never sees a password: it registers itself, and uses the

    code grant with PKCE or the device grant. `/.well-known/oauth-authorization-server` names the

    endpoints.


    A field that a request does not know is an error. Clients must expect new fields in answers, new

    types of event and new error codes. Whatever has been released keeps working.', title: lamapost, version: 1.2.0}
servers:
- {url: /}
webhooks:
  event:
    post:
      operationId: receive_event
      tags: [receiver]
      summary: An event, sent to your webhook
      description: What a `json` webhook gets, signed by the Standard Webhooks specification, at least
        once and in no promised order.
      security: []
      parameters:
      - in: header
        name: webhook-id
        description: The same on every try of one delivery.
        required: true
        schema: {type: string}
      - in: header
        name: webhook-timestamp
        description: When this try was made, in seconds since the epoch.
        required: true
        schema: {type: string}
      - in: header
        name: webhook-signature
        description: '`v1,` and the base64 HMAC-SHA256 of `{id}.{timestamp}.{body}`.'
        required: true
        schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookEvent'}
            examples:
              Sent: {$ref: '#/components/examples/Sent'}
      responses:
        2XX: {description: You have it.}
        '410': {description: Switches the webhook off.}
        default: {description: 'It is tried again, for three days.'}
paths:
  /api/v1/invitation-answers:
    post:
      operationId: answer_invitation
      tags: [mail_links]
      summary: Read, accept or decline an invitation, with no account
      description: The token ends the link `/invitation/{token}`. Accepting makes an account for an address
        that has none. It signs nobody in and shows no hand, because the mail may have been forwarded.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/InvitationAnswer'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu, accept: true, name: hide}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Invitation'}
              examples:
                Invitation: {$ref: '#/components/examples/Invitation'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`game_not_active`, `no_free_seat`, `name_taken`, `email_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
                name_taken: {$ref: '#/components/examples/name_taken'}
                email_taken: {$ref: '#/components/examples/email_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/league-invitation-answers:
    post:
      operationId: answer_league_invitation
      tags: [mail_links]
      summary: Read, accept or decline a league's invitation, with no account
      description: The token ends the link `/league-invitation/{token}`. Accepting makes an account for
        an address that has none. It signs nobody in, and takes nobody out of a league that has started.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/InvitationAnswer'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu, accept: true, name: hide}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LeagueInvitation'}
              examples:
                LeagueInvitation: {$ref: '#/components/examples/LeagueInvitation'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`game_not_active`, `name_taken`, `email_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                name_taken: {$ref: '#/components/examples/name_taken'}
                email_taken: {$ref: '#/components/examples/email_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/address-additions:
    post:
      operationId: add_address_by_mail
      tags: [mail_links]
      summary: Add the address that a reply came from
      description: The token ends the link `/add-address/{token}`, and works once. The address then gets
        a mail, and counts once it is confirmed.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MailToken'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu}
      responses:
        '202': {description: Accepted}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/unsubscriptions:
    post:
      operationId: unsubscribe
      tags: [mail_links]
      summary: Stop mail about games
      description: The token ends the link `/unsubscribe/{token}`. An address with no account gets no
        more invitations.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Unsubscription'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu}
      responses:
        '204': {description: No Content}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/deletion-confirmations:
    post:
      operationId: confirm_deletion
      tags: [mail_links]
      summary: Delete an account, as its mail asked
      description: The token ends the link `/delete/{token}`, which `POST /me/deletion` sends. It works
        once.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MailToken'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu}
      responses:
        '204': {description: No Content}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/site:
    get:
      operationId: get_site
      tags: [access]
      summary: Read what this site allows
      description: 'For a client''s forms: whether anyone may sign up, and the quickest pace of a game.'
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SiteInfo'}
              examples:
                SiteInfo: {$ref: '#/components/examples/SiteInfo'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/players:
    post:
      operationId: sign_up
      tags: [access]
      summary: Make an account
      description: The token has every scope. Nothing in the answer shows whether the address is known
        here. A site that takes players by invitation only needs `welcome_token`, which works once and
        confirms the address that was invited.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPlayer'}
            example: {name: anna, password: a long password, email: anna@example.org, locale: ca}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SignedUp'}
              examples:
                SignedUp: {$ref: '#/components/examples/SignedUp'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`name_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                name_taken: {$ref: '#/components/examples/name_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: search_players
      tags: [players]
      summary: Search for players by name
      description: In order of name. Letter case and width do not matter, and addresses are never searched.
        Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: q
        description: Part of a name.
        schema: {type: string, maxLength: 64, pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerList'}
              examples:
                PlayerList: {$ref: '#/components/examples/PlayerList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/tokens:
    post:
      operationId: create_token
      tags: [access]
      summary: Make a token
      description: Give `login` and `password`, or neither and a bearer token with the scope `account`.
        A token made with another has no scope that the other lacks, and does not outlive its expiry.
        One made with a linked app's token ends with that token.
      security:
      - {}
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewToken'}
            example:
              login: anna
              password: a long password
              label: my client
              scopes: [play]
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MadeToken'}
              examples:
                MadeToken: {$ref: '#/components/examples/MadeToken'}
          links:
            revoke_token:
              operationId: revoke_token
              parameters: {id: $response.body#/id}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_tokens
      tags: [access]
      summary: List your tokens
      description: Newest first. Last use is noted once a minute. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TokenList'}
              examples:
                TokenList: {$ref: '#/components/examples/TokenList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/tokens/current:
    get:
      operationId: get_current_token
      tags: [access]
      summary: Read the token that makes this call
      description: It shows what the token may do, and until when. Needs the scope `read` or `play` or
        `account`.
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Token'}
              examples:
                Token: {$ref: '#/components/examples/Token'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: revoke_current_token
      tags: [access]
      summary: Sign out
      description: The token that makes this call stops working, and so do the webhooks that end with
        it. Needs the scope `read` or `play` or `account`.
      security:
      - bearer: []
      parameters: []
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/tokens/{id}:
    delete:
      operationId: revoke_token
      tags: [access]
      summary: Revoke a token
      description: It stops working at once. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/apps:
    get:
      operationId: list_apps
      tags: [access]
      summary: List the apps that you have linked
      description: These are the OAuth clients that hold a token of yours, the one with the newest token
        first. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AppList'}
              examples:
                AppList: {$ref: '#/components/examples/AppList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/apps/{id}:
    delete:
      operationId: unlink_app
      tags: [access]
      summary: Unlink an app
      description: Its tokens and their webhooks end at once. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/email-confirmations:
    post:
      operationId: confirm_email
      tags: [access]
      summary: Confirm an address
      description: The token ends the link `/confirm/{token}` in the mail. Confirming twice is harmless.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MailToken'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Confirmed'}
              examples:
                Confirmed: {$ref: '#/components/examples/Confirmed'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`email_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                email_taken: {$ref: '#/components/examples/email_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/sign-in-mails:
    post:
      operationId: request_sign_in_mail
      tags: [access]
      summary: Ask for a sign-in link by mail
      description: The answer is the same whether or not the login exists.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Login'}
            example: {login: anna}
      responses:
        '202': {description: Accepted}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/sign-ins:
    post:
      operationId: sign_in_by_mail
      tags: [access]
      summary: Turn a sign-in link into a token
      description: The link works once. For 30 minutes a token with the scope `account` can change the
        address or the password without the current password.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SignIn'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MadeToken'}
              examples:
                MadeToken: {$ref: '#/components/examples/MadeToken'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/code-sign-ins:
    post:
      operationId: sign_in_by_code
      tags: [access]
      summary: Turn the code in a sign-in mail into a token
      description: 'The token is like one from the mail''s link. Only the newest code works: once, for
        an hour, and for five tries.'
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CodeSignIn'}
            example: {login: anna, code: 123 456 789}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MadeToken'}
              examples:
                MadeToken: {$ref: '#/components/examples/MadeToken'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/reset-mails:
    post:
      operationId: request_reset_mail
      tags: [access]
      summary: Ask for a link that resets the password
      description: The answer is the same whether or not the login exists.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Login'}
            example: {login: anna}
      responses:
        '202': {description: Accepted}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/password-resets:
    post:
      operationId: reset_password
      tags: [access]
      summary: Set a new password with a reset link
      description: The link works once. Every token and sign-in of the account is revoked, with the webhooks
        that end with them. A mail says so, and names the hosts of the webhooks that remain.
      security: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPassword'}
            example: {token: k5xw4zlsmfwgs3tfmqqgk6dbnu, password: a long password}
      responses:
        '204': {description: No Content}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me:
    get:
      operationId: get_me
      tags: [accounts]
      summary: Read your account
      description: 'Your name, addresses and settings. A linked app without the scope `account` is shown
        no address: `email` is null, and `addresses` is empty. Needs the scope `read` or `account`.'
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Me'}
              examples:
                Me: {$ref: '#/components/examples/Me'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    patch:
      operationId: update_me
      tags: [accounts]
      summary: Change settings
      description: Send only what changes; null clears a setting. `default_orders` are armed at every
        new round. Sending your own `email` again asks for a new confirmation, which ends a bounce. A
        new `password` ends linked apps and other browsers' sign-ins, but not your own tokens. Needs the
        scope `account`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Settings'}
            example:
              timezone: Asia/Tokyo
              quiet_hours: {start: '23:00', end: '07:00'}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Me'}
              examples:
                Me: {$ref: '#/components/examples/Me'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`name_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                name_taken: {$ref: '#/components/examples/name_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/addresses:
    post:
      operationId: add_address
      tags: [accounts]
      summary: Add an address that you may reply from
      description: It counts once it is confirmed. Mail still goes to your main address. Needs the scope
        `account`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewAddress'}
            example: {email: anna@work.example, current_password: a long password}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Me'}
              examples:
                Me: {$ref: '#/components/examples/Me'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/addresses/{email}:
    delete:
      operationId: remove_address
      tags: [accounts]
      summary: Remove an address
      description: A confirmed main address is changed or cleared with `PATCH /me` instead. Needs the
        scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: email
        schema:
          type: string
          examples: [anna@example.org]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/blocks:
    get:
      operationId: list_blocks
      tags: [accounts]
      summary: List the players whom you block
      description: In order of name. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerList'}
              examples:
                PlayerList: {$ref: '#/components/examples/PlayerList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/blocks/{id}:
    put:
      operationId: block_player
      tags: [accounts]
      summary: Block a player
      description: A seat that they offer you, or have offered, stays open as if you had declined. They
        cannot join your waiting games, and their messages are left out of all that you read. Needs the
        scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: unblock_player
      tags: [accounts]
      summary: Unblock a player
      description: Harmless if they were not blocked. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/export:
    get:
      operationId: export_me
      tags: [accounts]
      summary: Export your data
      description: Your account, and each of your games as you may see it. Needs the scope `account`.
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Export'}
              examples:
                Export: {$ref: '#/components/examples/Export'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/deletion:
    post:
      operationId: delete_me
      tags: [accounts]
      summary: Delete your account
      description: With your password it is gone at once (204); without, a mail asks you to confirm (202).
        Your games go on under an anonymous name, with the stand-in. Needs the scope `account`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Deletion'}
            example: {password: a long password}
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/players/{id}:
    get:
      operationId: get_player
      tags: [players]
      summary: Read a player's name and rating
      description: '`rating` is null until they have finished a rated game. Needs the scope `read`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Player'}
              examples:
                Player: {$ref: '#/components/examples/Player'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/players/{id}/games:
    get:
      operationId: list_player_games
      tags: [players]
      summary: List a player's games, newest first
      description: Those that are public, and those in which you have a seat too. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ViewList'}
              examples:
                ViewList: {$ref: '#/components/examples/ViewList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leaderboard:
    get:
      operationId: get_leaderboard
      tags: [players]
      summary: List rated players, best first
      description: A newcomer starts at 1000. Where the site's `watching` is `anyone`, what is public
        needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Leaderboard'}
              examples:
                Leaderboard: {$ref: '#/components/examples/Leaderboard'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/tip:
    get:
      operationId: get_tip
      tags: [alone]
      summary: Read the rule that your position brings up, in your language
      description: It is null where there is none to tell, and always once you have finished a game. Needs
        the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tip'}
              examples:
                Tip: {$ref: '#/components/examples/Tip'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/hint:
    get:
      operationId: get_hint
      tags: [alone]
      summary: Ask what the expert would do on your turn, and why
      description: It is forbidden in the daily deal, and where another person has a seat. Needs the scope
        `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              examples:
                Hint: {$ref: '#/components/examples/Hint'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`not_your_turn`, `game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_your_turn: {$ref: '#/components/examples/not_your_turn'}
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/daily:
    post:
      operationId: start_daily_deal
      tags: [alone]
      summary: Play today's deal
      description: It is a match of three rounds against two `steady` bots, with the same cards for everyone
        on a UTC day. The answer is round A, and asking again gives the same match. It has no orders,
        stand-in or hints, and sends no mail. Needs the scope `play`.
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: get_daily_deal
      tags: [alone]
      summary: Read how a day's deal went
      description: '`median`, `expert` and `you` are null, and `spread` is empty, until you have finished
        or the day has. Needs the scope `read`.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: date
        description: A UTC day, such as 2027-01-04. It is today by default.
        schema: {type: string, format: date}
        required: false
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Daily'}
              examples:
                Daily: {$ref: '#/components/examples/Daily'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/players/{id}/statistics:
    get:
      operationId: get_statistics
      tags: [alone]
      summary: Read a player's statistics
      description: Your own have the 200 people whom you have played most. Another player's have only
        their record against you. Their totals are of public games and those in which you had a seat,
        and their record against bots is of public games. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Statistics'}
              examples:
                Statistics: {$ref: '#/components/examples/Statistics'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/children:
    post:
      operationId: add_child
      tags: [children]
      summary: Add a child
      description: It counts as a sign-up. Seat them with their id as `player_id`, in a new game or when
        joining one. Nobody else can find or invite them, and their mail comes to you. Needs the scope
        `account`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewChild'}
            example: {name: Mia}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Child'}
              examples:
                Child: {$ref: '#/components/examples/Child'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`name_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                name_taken: {$ref: '#/components/examples/name_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_children
      tags: [children]
      summary: List your children
      description: In the order in which you added them, and all on one page. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChildList'}
              examples:
                ChildList: {$ref: '#/components/examples/ChildList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/children/{id}:
    patch:
      operationId: update_child
      tags: [children]
      summary: Change a child's settings
      description: Their time zone, quiet hours and holiday are yours. So is `mail`, whenever you set
        your own. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChildSettings'}
            example: {locale: ca}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Child'}
              examples:
                Child: {$ref: '#/components/examples/Child'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`name_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                name_taken: {$ref: '#/components/examples/name_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: delete_child
      tags: [children]
      summary: Delete a child's account
      description: Their games go on under an anonymous name, with the stand-in. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/children/{id}/tokens:
    post:
      operationId: create_child_token
      tags: [children]
      summary: Make a token for a child
      description: It has the scope `play`, and reaches only the games in which the child sits. One made
        with a linked app's token ends with that token. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewChildToken'}
            example: {label: tablet}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MadeToken'}
              examples:
                MadeToken: {$ref: '#/components/examples/MadeToken'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: revoke_child_tokens
      tags: [children]
      summary: Sign a child out everywhere
      description: Their tokens, browsers and unused sign-in links stop working. Needs the scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/children/{id}/sign-in-links:
    post:
      operationId: create_child_sign_in_link
      tags: [children]
      summary: Make a link for a child's own device
      description: It works once, for an hour, and signs that browser in as the child alone. Needs the
        scope `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SignInLink'}
              examples:
                SignInLink: {$ref: '#/components/examples/SignInLink'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/me/children/{id}/handover:
    put:
      operationId: hand_child_over
      tags: [children]
      summary: Hand a child their account
      description: Only where anyone may sign up. The child's own address gets a mail. Once it is confirmed,
        the account is an ordinary one, and your tokens and links for it stop working. Needs the scope
        `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewAddress'}
            example: {email: mia@example.org, current_password: a long password}
      responses:
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: cancel_handover
      tags: [children]
      summary: Call a handover off
      description: The link in its mail stops working. Harmless if none was under way. Needs the scope
        `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/events:
    get:
      operationId: get_feed
      tags: [events]
      summary: Follow all of your games
      description: Pass `next` as `after`, and nothing is missed or repeated. With `wait`, the answer
        comes as soon as there is news. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the answer before, or `now`. None starts at the start.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: types
        description: Only these types, as in `your_turn,message`. `next` moves past the others.
        schema: {type: string}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for news. More than 60 is 60.
        schema: {type: number, minimum: 0.0}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventList'}
              examples:
                EventList: {$ref: '#/components/examples/EventList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/events:
    get:
      operationId: list_game_events
      tags: [events]
      summary: List one game's events, oldest first
      description: Pass `next` as `after`, and nothing is missed or repeated. `wait` works as on the feed,
        for spectators too. Where the site's `watching` is `anyone`, what is public needs no token. Needs
        the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the answer before, or `now`. None starts at the start.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: types
        description: Only these types, as in `your_turn,message`. `next` moves past the others.
        schema: {type: string}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for news. More than 60 is 60.
        schema: {type: number, minimum: 0.0}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventList'}
              examples:
                EventList: {$ref: '#/components/examples/EventList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/matches/{id}/events:
    get:
      operationId: list_match_events
      tags: [events]
      summary: List the events of all rounds of a match, oldest first
      description: It works as for one game, with cursors of its own. A message comes once. Whatever else
        happens to the whole table comes once for each round, as on the feed. Where the site's `watching`
        is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the answer before, or `now`. None starts at the start.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: types
        description: Only these types, as in `your_turn,message`. `next` moves past the others.
        schema: {type: string}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for news. More than 60 is 60.
        schema: {type: number, minimum: 0.0}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventList'}
              examples:
                EventList: {$ref: '#/components/examples/EventList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/recent:
    get:
      operationId: list_recent_events
      tags: [events]
      summary: List what happened since you last took a turn in person
      description: It starts with that turn, and includes what your orders and the stand-in played. Needs
        the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RecentEvents'}
              examples:
                RecentEvents: {$ref: '#/components/examples/RecentEvents'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games:
    post:
      operationId: create_game
      tags: [games]
      summary: Create a game
      description: It starts when every person has joined, and is cancelled if that takes 14 days. With
        `rounds_at_once` it is a match, and the answer is its round A. A `live` game waits for `/start`,
        for three hours. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: A repeat with the same key within 7 days does nothing again.
        schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewGame'}
            example:
              name: Friday llamas
              opponents:
              - {bot: steady}
              - {bot: easy}
      responses:
        '201':
          description: Created
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
          links:
            get_game:
              operationId: get_game
              parameters: {id: $response.body#/id}
            take_action:
              operationId: take_action
              parameters: {id: $response.body#/id}
            list_game_events:
              operationId: list_game_events
              parameters: {id: $response.body#/id}
            set_orders:
              operationId: set_orders
              parameters: {id: $response.body#/id}
            start_game:
              operationId: start_game
              parameters: {id: $response.body#/id}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_games
      tags: [games]
      summary: List games, newest first unless you ask otherwise
      description: Your own, invitations included, unless you ask for `open` or `public` ones. Where the
        site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: turn
        description: Only games that wait for your move.
        schema:
          type: string
          enum: [mine]
        required: false
      - in: query
        name: status
        description: Only games in this state.
        schema:
          type: string
          enum: [waiting, active, finished, cancelled]
        required: false
      - in: query
        name: sort
        description: The nearest deadline first, and games with none last.
        schema:
          type: string
          enum: [deadline]
        required: false
      - in: query
        name: invited
        description: Only invitations that you have not answered.
        schema: {type: boolean}
        required: false
      - in: query
        name: open
        description: 'The lobby: anyone''s public games with an open seat.'
        schema: {type: boolean}
        required: false
      - in: query
        name: public
        description: Anyone's public games, to watch.
        schema: {type: boolean}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ViewList'}
              examples:
                ViewList: {$ref: '#/components/examples/ViewList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}:
    get:
      operationId: get_game
      tags: [games]
      summary: Look at a game
      description: Anyone signed in can watch a public game, and sees no hand until it is scored. Where
        the site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: invite_code
        description: Shows a private game that you could join with this code.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
          links:
            take_action:
              operationId: take_action
              parameters: {id: $response.body#/id}
            get_record:
              operationId: get_record
              parameters: {id: $response.body#/id}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/matches:
    get:
      operationId: list_matches
      tags: [games]
      summary: List matches, newest first
      description: Your own, invitations included, unless you ask for `public` ones. `GET /games` has
        their rounds one by one. Where the site's `watching` is `anyone`, what is public needs no token.
        Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: status
        description: Only matches in this state.
        schema:
          type: string
          enum: [waiting, active, finished, cancelled]
        required: false
      - in: query
        name: public
        description: Anyone's public matches, to watch.
        schema: {type: boolean}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MatchList'}
              examples:
                MatchList: {$ref: '#/components/examples/MatchList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/matches/{id}:
    get:
      operationId: get_match
      tags: [games]
      summary: Look at a match
      description: Each round is an ordinary game, played with the same calls. Talk, a pause, the stand-in,
        leaving, the mail choice and a rematch belong to the match, whichever round the call names. Where
        the site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: invite_code
        description: Shows a private game that you could join with this code.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Match'}
              examples:
                Match: {$ref: '#/components/examples/Match'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/join:
    post:
      operationId: join_game
      tags: [games]
      summary: Take your seat, or an open one
      description: Joining twice changes nothing. While your games wait for your holiday, you need an
        invitation or the `invite_code`. With `player_id`, your child takes a free seat or else the one
        that you are invited to, and the answer is the child's view. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Joining'}
            example: {entropy: k3J}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`, `no_free_seat`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/guests:
    post:
      operationId: seat_guest
      tags: [games]
      summary: Sit down at a live table with only a name
      description: It makes an account with no password, which `PATCH /me` with an `email` keeps. On a
        site that takes players by invitation, such a guest can do nothing beyond the table and its rematches.
      security: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewGuest'}
            example: {invite_code: c3d1a07be95f42680d1b9e57, name: Grandma}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SeatedGuest'}
              examples:
                SeatedGuest: {$ref: '#/components/examples/SeatedGuest'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`, `no_free_seat`, `name_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
                name_taken: {$ref: '#/components/examples/name_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/decline:
    post:
      operationId: decline_game
      tags: [games]
      summary: Decline a seat
      description: Before the start you can also give up one that you joined. The seat becomes open. Needs
        the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                WaitingView: {$ref: '#/components/examples/WaitingView'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/seats:
    get:
      operationId: list_seats
      tags: [games]
      summary: List whom you invited to a waiting game, and how they answered
      description: Only its organiser can. A linked app needs the scope `account` to see the addresses.
        Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OfferList'}
              examples:
                OfferList: {$ref: '#/components/examples/OfferList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/seats/{seat}:
    put:
      operationId: replace_seat
      tags: [games]
      summary: Give a seat of a waiting game to another opponent
      description: Only its organiser can. A game with a bot is not rated, and one that is then full starts.
        With the address that the seat has, it changes only the name, locale or timezone. Needs the scope
        `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: seat
        schema:
          type: integer
          minimum: 0
          maximum: 5
          examples: [1]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Opponent'}
            example: {bot: steady}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/seats/{seat}/remind:
    post:
      operationId: remind_seat
      tags: [games]
      summary: Send a seat's invitation again
      description: Only the organiser can, once an hour. It is refused, with the cause, if no mail could
        go. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: seat
        schema:
          type: integer
          minimum: 0
          maximum: 5
          examples: [1]
        required: true
      responses:
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`, `no_free_seat`, `unreachable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
                unreachable: {$ref: '#/components/examples/unreachable'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/cancel:
    post:
      operationId: cancel_game
      tags: [games]
      summary: Cancel a game that has not started
      description: Only its organiser can. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                CancelledView: {$ref: '#/components/examples/CancelledView'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/start:
    post:
      operationId: start_game
      tags: [games]
      summary: Start now
      description: 'Only the organiser can. `steady` bots take the seats that nobody has joined, and a
        game with a bot is not rated. With `"bots": false` those seats are dropped, and the rest close
        up. Needs the scope `play`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Starting'}
            example: {bots: true}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/rematch:
    post:
      operationId: rematch_game
      tags: [games]
      summary: Play the same table again
      description: The first to ask creates the new game and invites the others. Whoever asks later joins
        it. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Rematch'}
            example: {entropy: k3J}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`, `game_not_finished`, `no_free_seat`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                game_not_finished: {$ref: '#/components/examples/game_not_finished'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/record:
    get:
      operationId: get_record
      tags: [games]
      summary: Read a finished game's record
      description: It has every deck and action, and the secret behind the deal. `lamapost verify` replays
        it. Where the site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Record'}
              examples:
                Record: {$ref: '#/components/examples/Record'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_finished`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_finished: {$ref: '#/components/examples/game_not_finished'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/review:
    get:
      operationId: get_review
      tags: [games]
      summary: Read the expert's review of your decisions in a finished game
      description: It lists those where the expert would have chosen otherwise, judged on what you could
        see then. Your orders' moves are listed too, and `by` tells them apart. A worker makes it; if
        that takes over 5 seconds the answer is 202, so ask again. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              examples:
                Review: {$ref: '#/components/examples/Review'}
        '202':
          description: Accepted
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_finished`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_finished: {$ref: '#/components/examples/game_not_finished'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/replay:
    get:
      operationId: get_replay
      tags: [games]
      summary: Replay a finished game
      description: Each turn's position with every hand open, and the action that was then taken. Where
        the site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Replay'}
              examples:
                Replay: {$ref: '#/components/examples/Replay'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_finished`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_finished: {$ref: '#/components/examples/game_not_finished'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues:
    post:
      operationId: create_league
      tags: [leagues]
      summary: Create a league
      description: Its members are invited. You play only if you are among them. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: Idempotency-Key
        description: A repeat with the same key within 7 days does nothing again.
        schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewLeague'}
            example:
              name: Winter league
              visibility: public
              members:
              - {email: hide@example.org, name: Hide, locale: ja}
      responses:
        '201':
          description: Created
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
          links:
            get_league:
              operationId: get_league
              parameters: {id: $response.body#/id}
            add_members:
              operationId: add_members
              parameters: {id: $response.body#/id}
            join_league:
              operationId: join_league
              parameters: {id: $response.body#/id}
            start_league:
              operationId: start_league
              parameters: {id: $response.body#/id}
            cancel_league:
              operationId: cancel_league
              parameters: {id: $response.body#/id}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_leagues
      tags: [leagues]
      summary: List your leagues, or the public ones
      description: Yours are those that you organise, play in or are invited to. The newest come first.
        Where the site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      - in: query
        name: public
        description: Anyone's public leagues, but for those that were cancelled.
        schema: {type: boolean}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LeagueList'}
              examples:
                LeagueList: {$ref: '#/components/examples/LeagueList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}:
    get:
      operationId: get_league
      tags: [leagues]
      summary: Look at a league
      description: A public one can be read with no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    patch:
      operationId: change_league
      tags: [leagues]
      summary: Change a league's name and settings
      description: Only the organiser can. What you leave out stays, also within `game`, and a stage that
        has begun is not touched. Of a league that is over, only `name` and `visibility` can change. Needs
        the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LeagueChange'}
            example: {name: Spring league, stages: 6}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: delete_league
      tags: [leagues]
      summary: Delete a league that is over
      description: Only the organiser can. Its tables stay, as their players' private games. Needs the
        scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/standings.csv:
    get:
      operationId: get_standings_csv
      tags: [leagues]
      summary: Read a league's standings as CSV
      description: One row a player, under a header. A public league's can be read with no token. Needs
        the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            text/csv:
              schema: {type: string}
              example: "rank,player_id,name,tables,score,points,withdrawn,missed,winner\r\n1,8c41d7e02b6f95a3c1e07d52,anna,1,0.833,12,false,0,false\r\
                \n"
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/members:
    get:
      operationId: list_members
      tags: [leagues]
      summary: List a league's members, with the addresses that you invited
      description: Only its organiser can. A linked app needs the scope `account` to see the addresses.
        Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MemberList'}
              examples:
                MemberList: {$ref: '#/components/examples/MemberList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    post:
      operationId: add_members
      tags: [leagues]
      summary: Invite more members
      description: Only the organiser can. Whoever joins after the start plays from the next stage. Needs
        the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewMembers'}
            example:
              members:
              - {player: anna}
              - {email: hide@example.org, name: Hide, locale: ja}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/members/{member_id}:
    put:
      operationId: correct_member
      tags: [leagues]
      summary: Correct the invitation of someone who has not joined
      description: Only the organiser can. With the same address, it changes only the name, locale or
        timezone. Anyone else takes the member's place on the list, under a new id. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: member_id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Invitee'}
            example: {email: hide@example.org, name: Hide}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`, `no_free_seat`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: remove_member
      tags: [leagues]
      summary: Remove a member, or leave
      description: The stand-in finishes their table, and they keep their row in the standings. Needs
        the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: member_id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    patch:
      operationId: hide_member_name
      tags: [leagues]
      summary: Hide a member's name in the league and at its tables, or show it again
      description: Only the organiser can, and their list of members still has the name. Needs the scope
        `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: member_id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MemberChange'}
            example: {hidden: true}
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/members/{member_id}/remind:
    post:
      operationId: remind_member
      tags: [leagues]
      summary: Send a member's invitation again
      description: Only the organiser can, once an hour. It is refused, with the cause, if no mail could
        go. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: member_id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`, `no_free_seat`, `unreachable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
                no_free_seat: {$ref: '#/components/examples/no_free_seat'}
                unreachable: {$ref: '#/components/examples/unreachable'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/join:
    post:
      operationId: join_league
      tags: [leagues]
      summary: Join a league that you are invited to
      description: Each stage then seats you without asking. Joining twice changes nothing. Needs the
        scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/decline:
    post:
      operationId: decline_league
      tags: [leagues]
      summary: Decline a league, or leave it
      description: You can still join while it runs. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/start:
    post:
      operationId: start_league
      tags: [leagues]
      summary: Start a league
      description: Only the organiser can, once two members have joined. It then runs by itself. Needs
        the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/cancel:
    post:
      operationId: cancel_league
      tags: [leagues]
      summary: Cancel a league
      description: Only the organiser can. Tables that are under way are cancelled with it. Needs the
        scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/next-season:
    post:
      operationId: start_next_season
      tags: [leagues]
      summary: Make a league with the same settings, and invite the members who have joined
      description: Only the organiser can. By default the name's number goes up by one. Asking again gives
        the same league. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NextSeason'}
            example: {name: Spring league}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/League'}
              examples:
                League: {$ref: '#/components/examples/League'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/leagues/{id}/announcements:
    post:
      operationId: announce
      tags: [leagues]
      summary: Write to the members who have joined
      description: Only the organiser can, five times a day. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: Idempotency-Key
        description: A repeat with the same key within 7 days does nothing again.
        schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewAnnouncement'}
            example: {text: The prizes are handed out on Friday.}
      responses:
        '201':
          description: Created
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Announcement'}
              examples:
                Announcement: {$ref: '#/components/examples/Announcement'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_announcements
      tags: [leagues]
      summary: List what the organiser has written, newest first
      description: It is empty unless you organise the league or have joined it. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AnnouncementList'}
              examples:
                AnnouncementList: {$ref: '#/components/examples/AnnouncementList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/actions:
    post:
      operationId: take_action
      tags: [play]
      summary: Take your turn
      description: 'Sending the same action for the same turn again is safe: it answers with the current
        view and `Idempotent-Replayed: true`. Otherwise the checks run in the order `game_not_active`,
        `stale_turn`, `not_your_turn`, `illegal_action`. A move resumes a paused game. Needs the scope
        `play`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TurnAction'}
            example: {turn: 17, type: play, card: '4'}
      responses:
        '200':
          description: OK
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
          links:
            take_action:
              operationId: take_action
              parameters: {id: $response.body#/id}
            get_game:
              operationId: get_game
              parameters: {id: $response.body#/id}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`stale_turn`, `not_your_turn`, `game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                stale_turn: {$ref: '#/components/examples/stale_turn'}
                not_your_turn: {$ref: '#/components/examples/not_your_turn'}
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `illegal_action`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                illegal_action: {$ref: '#/components/examples/illegal_action'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/interpret:
    post:
      operationId: interpret_text
      tags: [play]
      summary: Find the move in a player's own words, as a reply by mail is read
      description: 'It changes nothing, and does not ask whether the move is legal. Your own language
        is tried first, and a line may begin as a chat''s `/command`. In a match, a move with another
        round''s letter is not the `action`: send the text to each of `other_games` as well. Needs the
        scope `read`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Words'}
            example: {text: 'Nothing fits, so I''ll draw.'}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Interpretation'}
              examples:
                Interpretation: {$ref: '#/components/examples/Interpretation'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/orders:
    put:
      operationId: set_orders
      tags: [play]
      summary: Leave standing orders
      description: 'On your turn, now or later, `on` comes first. When a card fits, `ask_many_at` and
        `ask_last_copy_at` come next, and then `play`. When none does, the first of `quit_at`, `draw_above`
        and `stuck` that applies decides. For routine, send `play: same_first`, `ask_many_at: 8`, `ask_last_copy_at:
        5`, `draw_above: 9` and `until: game`. Needs the scope `play`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/OrdersInput'}
            example:
              'on':
                '6': {type: draw}
              play: same_first
              quit_at: 4
              stuck: draw
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Orders'}
              examples:
                Orders: {$ref: '#/components/examples/Orders'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`stale_turn`, `game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                stale_turn: {$ref: '#/components/examples/stale_turn'}
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: get_orders
      tags: [play]
      summary: Read your standing orders
      description: 404 when you have none, or they have lapsed. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Orders'}
              examples:
                Orders: {$ref: '#/components/examples/Orders'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: clear_orders
      tags: [play]
      summary: Clear your standing orders
      description: This clears your answer to a question ahead too. Default orders, if you have any, are
        armed again at the next round. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/question:
    get:
      operationId: get_question
      tags: [play]
      summary: Read what routine is likeliest to ask you next in this round
      description: It is judged from your own view. There is none on your own turn, or without routine.
        Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/QuestionAhead'}
              examples:
                QuestionAhead: {$ref: '#/components/examples/QuestionAhead'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    put:
      operationId: answer_question
      tags: [play]
      summary: Answer a question ahead, so that nobody waits for you when it comes up
      description: The round keeps one answer, until you give another or move there. It comes before your
        orders. `stale_turn` means that your hand has changed since the question was asked. Needs the
        scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/QuestionAnswer'}
            example:
              id: 9f2c41d07be35a68
              action: {type: play, card: '4'}
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`stale_turn`, `game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                stale_turn: {$ref: '#/components/examples/stale_turn'}
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `illegal_action`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                illegal_action: {$ref: '#/components/examples/illegal_action'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/stand-in:
    put:
      operationId: set_stand_in
      tags: [play]
      summary: Hand your seat to the stand-in, or take it back
      description: '`GET /games/{id}/recent` says what was played meanwhile. Needs the scope `play`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Switch'}
            example: {active: true}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/seats/{seat}/stand-in:
    put:
      operationId: hand_seat_over
      tags: [play]
      summary: Let the stand-in play for someone whose holiday holds a public game up
      description: 'Any other player can, once a turn has waited three days: from the view''s `hand_over_at`.
        Before that it is a 403. The player is told, and gets the seat back when the holiday ends or when
        they ask. The game waits for no further holiday of theirs. Needs the scope `play`.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: seat
        schema:
          type: integer
          minimum: 0
          maximum: 5
          examples: [1]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/pause:
    put:
      operationId: set_pause
      tags: [play]
      summary: Ask for a pause, or end one
      description: The pause begins when everyone who plays their own seat has asked. `false` from anyone
        resumes the game, and so do 30 days. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Switch'}
            example: {active: true}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/leave:
    post:
      operationId: leave_game
      tags: [play]
      summary: Leave a running game for good
      description: The stand-in finishes it for you. You can still look at it. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/View'}
              examples:
                View: {$ref: '#/components/examples/View'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/messages:
    post:
      operationId: send_message
      tags: [play]
      summary: Say something at the table
      description: Whoever can see the game can read it, and the next turn mail carries it. Needs the
        scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: Idempotency-Key
        description: A repeat with the same key within 7 days does nothing again.
        schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewMessage'}
            example: {text: Nice llama!}
      responses:
        '201':
          description: Created
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MessageEvent'}
              examples:
                MessageEvent: {$ref: '#/components/examples/MessageEvent'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_active`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_active: {$ref: '#/components/examples/game_not_active'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_messages
      tags: [play]
      summary: List what was said at the table
      description: Newest first. Any round of a match lists the whole match's, as events of round A. Where
        the site's `watching` is `anyone`, what is public needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MessageList'}
              examples:
                MessageList: {$ref: '#/components/examples/MessageList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/mail:
    put:
      operationId: set_game_mail
      tags: [play]
      summary: Choose how this game mails you
      description: It overrides `mail` in your account. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MailChoice'}
            example: {mail: digest}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameMail'}
              examples:
                GameMail: {$ref: '#/components/examples/GameMail'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: get_game_mail
      tags: [play]
      summary: Read how this game mails you
      description: Null means that it follows your account. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameMail'}
              examples:
                GameMail: {$ref: '#/components/examples/GameMail'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/seat:
    get:
      operationId: get_own_seat
      tags: [play]
      summary: Read why your orders stopped, and why the stand-in has your seat
      description: Only you may know either. It also has the orders that lapsed, and a deadline that you
        missed. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/OwnSeat'}
              examples:
                OwnSeat: {$ref: '#/components/examples/OwnSeat'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/messages/{event}:
    delete:
      operationId: delete_message
      tags: [play]
      summary: Delete a message
      description: Its author and the game's organiser can. The text is then gone from every list, page
        and export, though not from mail and webhooks that were already sent. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: event
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/push-key:
    get:
      operationId: get_push_key
      tags: [push]
      summary: Read the site's VAPID key
      description: A browser takes it as `applicationServerKey` when it subscribes. Needs the scope `play`.
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PushKey'}
              examples:
                PushKey: {$ref: '#/components/examples/PushKey'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/push-subscriptions:
    post:
      operationId: create_push_subscription
      tags: [push]
      summary: Have notifications pushed to a browser
      description: The subscription ends with the calling token. Posting an endpoint again renews its
        keys and keeps its `id`. You can have 10 subscriptions. Needs the scope `play`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPushSubscription'}
            example:
              endpoint: https://push.example.org/send/f3K9xQ
              keys: {p256dh: BED3sf3t1y-fXtuTnEhKrs1bv8BE06Xs4oPxpz5eV3W0uXxiz5kS7SZo7b7NHHKgQlv7zCx2W5SeGrD8Ajd1VuM,
                auth: bGFtYXBvc3QgZXhhbXBsZQ}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MadePushSubscription'}
              examples:
                MadePushSubscription: {$ref: '#/components/examples/MadePushSubscription'}
          links:
            send_test_push:
              operationId: send_test_push
              parameters: {id: $response.body#/id}
            delete_push_subscription:
              operationId: delete_push_subscription
              parameters: {id: $response.body#/id}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_push_subscriptions
      tags: [push]
      summary: List your push subscriptions
      description: Newest first, each with the outcome of its last try. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PushSubscriptionList'}
              examples:
                PushSubscriptionList: {$ref: '#/components/examples/PushSubscriptionList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/push-subscriptions/{id}:
    delete:
      operationId: delete_push_subscription
      tags: [push]
      summary: End a push subscription
      description: What has not been sent to it yet is dropped. Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/push-subscriptions/{id}/test:
    post:
      operationId: send_test_push
      tags: [push]
      summary: Send a test notification to one device
      description: It is tried once, even in quiet hours. The list of subscriptions shows how it went.
        Needs the scope `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/reports:
    post:
      operationId: create_report
      tags: [reports]
      summary: Report something to the site's operators, or ask them for help
      description: They see your name, your address and, with a `game` or an `event`, the talk at that
        table so far. Whoever is reported is not told. You can send 10 an hour and 20 a day. Needs the
        scope `play`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewReport'}
            example: {text: Someone at my table keeps insulting me.}
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Report'}
              examples:
                Report: {$ref: '#/components/examples/Report'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/story:
    get:
      operationId: get_story
      tags: [story]
      summary: Read what has happened since you last looked, in your language
      description: It covers the whole match, whichever round the call names. Talk, endings and what routine
        or the stand-in did for you stay until you mark them as seen, or answer a later turn in that game.
        Someone with no seat gets every ending. Where the site's `watching` is `anyone`, what is public
        needs no token. Needs the scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Story'}
              examples:
                Story: {$ref: '#/components/examples/Story'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/games/{id}/seen:
    put:
      operationId: mark_seen
      tags: [story]
      summary: Mark a story as seen
      description: Send its `seen`. Whatever has happened since you read it stays new. Needs the scope
        `play`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Seen'}
            example: {seen: '41.37'}
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/matches/{id}/record:
    get:
      operationId: get_match_record
      tags: [story]
      summary: Read a finished match's record
      description: It has the record of each round, in order, and the match's result. `lamapost verify`
        replays it. Where the site's `watching` is `anyone`, what is public needs no token. Needs the
        scope `read`.
      security:
      - {}
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MatchRecord'}
              examples:
                MatchRecord: {$ref: '#/components/examples/MatchRecord'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_finished`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_finished: {$ref: '#/components/examples/game_not_finished'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/matches/{id}/review:
    get:
      operationId: get_match_review
      tags: [story]
      summary: Read the expert's review of your decisions in all rounds of a finished match
      description: It is as for a game, and each decision also names its round. Needs the scope `read`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MatchReview'}
              examples:
                MatchReview: {$ref: '#/components/examples/MatchReview'}
        '202':
          description: Accepted
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Retry-After: {$ref: '#/components/headers/Retry-After'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`game_not_finished`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                game_not_finished: {$ref: '#/components/examples/game_not_finished'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/webhooks:
    post:
      operationId: create_webhook
      tags: [webhooks]
      summary: Have your events sent to a URL
      description: Keep the `secret`, which signs each delivery and is not shown again. You can have 10
        webhooks. One that is made by a linked app, or without the scope `account`, ends with its token.
        Needs the scope `play` or `account`.
      security:
      - bearer: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewWebhook'}
            example:
              url: https://example.org/hook
              events: [your_turn]
      responses:
        '201':
          description: Created
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MadeWebhook'}
              examples:
                MadeWebhook: {$ref: '#/components/examples/MadeWebhook'}
          links:
            send_test_event:
              operationId: send_test_event
              parameters: {id: $response.body#/id}
            list_deliveries:
              operationId: list_deliveries
              parameters: {id: $response.body#/id}
            delete_webhook:
              operationId: delete_webhook
              parameters: {id: $response.body#/id}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    get:
      operationId: list_webhooks
      tags: [webhooks]
      summary: List your webhooks
      description: Newest first. Without the scope `account`, a token finds only those that it made. Needs
        the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WebhookList'}
              examples:
                WebhookList: {$ref: '#/components/examples/WebhookList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/webhooks/{id}:
    get:
      operationId: get_webhook
      tags: [webhooks]
      summary: Read a webhook
      description: One that fails for three days, answers 404 for an hour, or answers 410, is no longer
        `active`. Needs the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
              examples:
                Webhook: {$ref: '#/components/examples/Webhook'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    patch:
      operationId: switch_webhook
      tags: [webhooks]
      summary: Change a webhook, or switch it on or off
      description: Send only what changes. The secret stays, and what is pending goes to the new `url`.
        A linked app can change the `url` only of its token's own webhooks. Events are not kept for it
        while it is off. Catch up with `GET /events`. Needs the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookChanges'}
            example: {active: true}
      responses:
        '200':
          description: OK
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
              examples:
                Webhook: {$ref: '#/components/examples/Webhook'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
    delete:
      operationId: delete_webhook
      tags: [webhooks]
      summary: Delete a webhook
      description: Its deliveries go with it, pending ones included. Needs the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '204':
          description: No Content
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/webhooks/{id}/test:
    post:
      operationId: send_test_event
      tags: [webhooks]
      summary: Send a webhook an event of the type `test`
      description: The list of deliveries shows how it went. A webhook that is off gets one try. Needs
        the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Delivery'}
              examples:
                Delivery: {$ref: '#/components/examples/Delivery'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/webhooks/{id}/deliveries:
    get:
      operationId: list_deliveries
      tags: [webhooks]
      summary: List a webhook's recent deliveries
      description: Newest first, each with the outcome of its last try. Needs the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: header
        name: If-None-Match
        description: The `ETag` that you hold. If it is current, the answer is 304.
        schema: {type: string}
      - in: query
        name: after
        description: The `next` of the page before.
        schema: {type: string, maxLength: 512, pattern: '^[^\x00]*$'}
        required: false
      - in: query
        name: limit
        description: At most 200 come at once.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeliveryList'}
              examples:
                DeliveryList: {$ref: '#/components/examples/DeliveryList'}
        '304':
          description: Not Modified
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
  /api/v1/webhooks/{id}/deliveries/{delivery}/resend:
    post:
      operationId: resend_delivery
      tags: [webhooks]
      summary: Send a delivery again
      description: It keeps its `webhook-id`, and its retries start over. Needs the scope `play` or `account`.
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      - in: path
        name: delivery
        schema:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        required: true
      responses:
        '202':
          description: Accepted
          headers:
            RateLimit-Limit: {$ref: '#/components/headers/RateLimit-Limit'}
            RateLimit-Remaining: {$ref: '#/components/headers/RateLimit-Remaining'}
            RateLimit-Reset: {$ref: '#/components/headers/RateLimit-Reset'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Delivery'}
              examples:
                Delivery: {$ref: '#/components/examples/Delivery'}
        '400':
          description: '`malformed_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_request: {$ref: '#/components/examples/malformed_request'}
        '401':
          description: '`unauthenticated`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unauthenticated: {$ref: '#/components/examples/unauthenticated'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
tags:
- {name: access, description: 'Signing up, signing in and tokens.'}
- {name: mail_links, description: 'What the links in mail do, with no sign-in.'}
- {name: accounts, description: Your own account.}
- {name: children, description: Children who play under your account.}
- {name: games, description: 'Setting games up, and looking at them.'}
- {name: play, description: 'Actions, standing orders, absence and talk.'}
- {name: events, description: 'What happens, in one game or in all of yours.'}
- {name: leagues, description: 'Stages of tables for a club, and their standings.'}
- {name: players, description: 'Other players, and ratings.'}
- {name: reports, description: Writing to the people who run the site.}
- {name: push, description: Notifications on your phone or computer.}
- {name: webhooks, description: Events pushed to your own server or chat.}
- {name: receiver, description: What your server gets from a webhook. This is no call of lamapost's.}
openapi: 3.1.0
components:
  schemas:
    Action:
      oneOf:
      - {$ref: '#/components/schemas/PlayAction'}
      - {$ref: '#/components/schemas/DrawAction'}
      - {$ref: '#/components/schemas/QuitAction'}
      discriminator:
        propertyName: type
        mapping: {play: '#/components/schemas/PlayAction', draw: '#/components/schemas/DrawAction', quit: '#/components/schemas/QuitAction'}
    ActionEvent:
      type: object
      description: A seat took its turn.
      required: [id, game, at, type, action]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: action}
        action: {$ref: '#/components/schemas/Move'}
    ActionInput:
      oneOf:
      - {$ref: '#/components/schemas/PlayInput'}
      - {$ref: '#/components/schemas/DrawInput'}
      - {$ref: '#/components/schemas/QuitInput'}
      discriminator:
        propertyName: type
        mapping: {play: '#/components/schemas/PlayInput', draw: '#/components/schemas/DrawInput', quit: '#/components/schemas/QuitInput'}
    ActionType:
      type: string
      enum: [play, draw, quit]
    Actor:
      type: string
      enum: [player, orders, stand_in, bot]
    AllAwayEvent:
      type: object
      description: Nobody plays their own seat, so the game waits for the first to come back from a holiday.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: all_away}
    Announcement:
      type: object
      description: What a league's organiser wrote to its members.
      required: [id, text, created_at]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        text:
          type: string
          examples: [Nice llama!]
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    AnnouncementList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Announcement'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    App:
      type: object
      description: An app that you have linked. Its `id` is its OAuth `client_id`.
      required: [id, name, scopes, created_at, last_used_at]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: string
          examples: [Llama chat]
          description: The app's own claim.
        scopes:
          type: array
          items: {$ref: '#/components/schemas/Scope'}
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        last_used_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    AppList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/App'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    AsleepEvent:
      type: object
      description: Every person has lost their seat by missing turns.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: asleep}
    BotOpponent:
      type: object
      required: [bot]
      properties:
        bot:
          type: string
          enum: [easy, steady, expert]
          description: Seat a bot.
      additionalProperties: false
    Card:
      type: string
      enum: ['1', '2', '3', '4', '5', '6', llama]
    Child:
      type: object
      description: A child whose guardian you are.
      required: [id, name, locale]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: string
          examples: [anna]
        locale:
          type: string
          examples: [ca]
    ChildList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Child'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    ChildSettings:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 32, pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: The language of the child's mail and pages.
        mail:
          type: string
          enum: [every_turn, digest, none]
          description: How you are mailed about the child's games.
      additionalProperties: false
    Chips:
      type: object
      description: Black is 10.
      required: [black, white]
      properties:
        black:
          type: integer
          examples: [1]
        white:
          type: integer
          examples: [1]
    CodeSignIn:
      type: object
      properties:
        login: {type: string, minLength: 1, maxLength: 254, description: A name or a confirmed address.,
          pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        code: {type: string, minLength: 1, maxLength: 40, description: The nine digits in the sign-in
            mail., pattern: '^[^\x00]*$'}
        scopes:
          type: array
          minItems: 1
          maxItems: 10
          items:
            type: string
            enum: [read, play, account]
            description: A scope.
      required: [code, login]
      additionalProperties: false
    Confirmed:
      type: object
      description: A confirmed address.
      required: [email, email_confirmed]
      properties:
        email:
          type: string
          examples: [anna@example.org]
        email_confirmed:
          type: boolean
          examples: [true]
    Daily:
      type: object
      description: A day's deal, in match points. Others' points are held back until you or the day finish.
      required: [date, players, median, expert, you, spread, streak, share, match, playing]
      properties:
        date:
          type: string
          examples: ['2027-01-04']
        players:
          type: integer
          examples: [1]
          description: How many have finished.
        median:
          type: [number, 'null']
          examples: [0.833]
        expert:
          type: [integer, 'null']
          examples: [1]
          description: The expert's points in your seat.
        you:
          type: [integer, 'null']
          examples: [1]
        spread:
          type: array
          items: {$ref: '#/components/schemas/DailyCount'}
        streak:
          type: integer
          examples: [1]
          description: On how many days in a row, up to this one, you finished the deal.
        share:
          type: [string, 'null']
          examples: [text]
          description: A line in your language that gives nothing away.
        match:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
          description: The id of your match, once you have begun it.
        playing:
          type: boolean
          examples: [false]
          description: You have begun it, and can go on.
    DailyCount:
      type: object
      description: How many players finished with these points.
      required: [points, players]
      properties:
        points:
          type: integer
          examples: [12]
        players:
          type: integer
          examples: [1]
    DailyEntry:
      type: object
      description: A daily deal that you began. It has no `points` unless you finished it yourself.
      required: [date, game, points]
      properties:
        date:
          type: string
          examples: ['2027-01-04']
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        points:
          type: [integer, 'null']
          examples: [12]
    DeadlineChangedEvent:
      type: object
      description: A holiday, a change of quiet hours or our fault moved the deadline.
      required: [id, game, at, type, deadline]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: deadline_changed}
        deadline:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    Decision:
      type: object
      description: A decision at which the expert would have chosen otherwise.
      required: [turn, round, top_card, hand, played, expert, chance, cost, by, hand_points, draw_pile,
        seats, why]
      properties:
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        round:
          type: integer
          examples: [2]
        top_card: {$ref: '#/components/schemas/Card'}
        hand:
          type: array
          items: {$ref: '#/components/schemas/Card'}
        played: {$ref: '#/components/schemas/Action'}
        expert: {$ref: '#/components/schemas/Action'}
        chance:
          type: number
          examples: [0.46]
          description: Your chance of winning the game after the expert's action.
        cost:
          type: number
          examples: [0.04]
          description: How much less it was after yours.
        by: {$ref: '#/components/schemas/Actor'}
        hand_points:
          type: integer
          examples: [12]
        draw_pile:
          type: integer
          examples: [36]
        seats:
          type: array
          items: {$ref: '#/components/schemas/SeatThen'}
        why:
          type: string
          examples: ['Playing the 5 would have left your hand worth 6 points, and the 4 left it worth
              7 points.']
          description: What speaks for the expert's action, in your account's language.
    DeclinedEvent:
      type: object
      description: A seat was given up, and is open.
      required: [id, game, at, type, seat]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: declined}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
    Deletion:
      type: object
      properties:
        password: {type: string, minLength: 1, maxLength: 512, description: 'Without it, you are asked
            by mail.', pattern: '^[^\x00]*$'}
      additionalProperties: false
    Delivery:
      type: object
      description: An event on its way to a webhook. Its `id` is sent as `webhook-id`.
      required: [id, event, status, attempts, response_status, error, created_at, attempted_at, next_attempt_at]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        event: {$ref: '#/components/schemas/WebhookEvent'}
        status:
          type: string
          enum: [delivered, pending, failed]
        attempts:
          type: integer
          examples: [1]
        response_status:
          type: [integer, 'null']
          examples: [204]
        error:
          type: [string, 'null']
          examples: [The receiver answered 500.]
          description: Why the last try failed, if it did.
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        attempted_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        next_attempt_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    DeliveryList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Delivery'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    DrawAction:
      type: object
      description: Draw one card.
      required: [type]
      properties:
        type: {type: string, const: draw}
    DrawInput:
      type: object
      required: [type]
      properties:
        type: {type: string, const: draw}
      additionalProperties: false
    DrawTurn:
      type: object
      required: [turn, type]
      properties:
        turn: {type: integer, minimum: 0, maximum: 9007199254740992, description: The `turn` of the view
            that you answer.}
        type: {type: string, const: draw}
      additionalProperties: false
    EmailInvitee:
      type: object
      required: [email]
      properties:
        email: {type: string, minLength: 3, maxLength: 254, format: email, description: Invite whoever
            confirms this address. Nobody else sees it.}
        name: {type: string, minLength: 1, maxLength: 32, description: 'With `email`: what to call them.',
          pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: 'With `email`: their language. By default yours, until they answer.'
        timezone:
          type: string
          maxLength: 512
          description: 'With `email`: their time zone. Yours by default.'
          examples: [Europe/Madrid]
      additionalProperties: false
    EmailOpponent:
      type: object
      required: [email]
      properties:
        email: {type: string, minLength: 3, maxLength: 254, format: email, description: Invite whoever
            confirms this address. Nobody else sees it.}
        name: {type: string, minLength: 1, maxLength: 32, description: 'With `email`: what to call them.',
          pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: 'With `email`: their language. By default yours, until they answer.'
        timezone:
          type: string
          maxLength: 512
          description: 'With `email`: their time zone. Yours by default.'
          examples: [Europe/Madrid]
      additionalProperties: false
    Ending:
      type: object
      description: A round's end in words. Its hands and points are in the view of `game`.
      required: [game, round, text]
      properties:
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        round:
          type: integer
          examples: [2]
        text:
          type: string
          examples: [Nice llama!]
    Event:
      oneOf:
      - {$ref: '#/components/schemas/ActionEvent'}
      - {$ref: '#/components/schemas/YourTurnEvent'}
      - {$ref: '#/components/schemas/ReminderEvent'}
      - {$ref: '#/components/schemas/GameCreatedEvent'}
      - {$ref: '#/components/schemas/InvitedEvent'}
      - {$ref: '#/components/schemas/JoinedEvent'}
      - {$ref: '#/components/schemas/DeclinedEvent'}
      - {$ref: '#/components/schemas/GameStartedEvent'}
      - {$ref: '#/components/schemas/GameCancelledEvent'}
      - {$ref: '#/components/schemas/RoundStartedEvent'}
      - {$ref: '#/components/schemas/RoundEndedEvent'}
      - {$ref: '#/components/schemas/GameFinishedEvent'}
      - {$ref: '#/components/schemas/MatchFinishedEvent'}
      - {$ref: '#/components/schemas/StandInChangedEvent'}
      - {$ref: '#/components/schemas/LeftEvent'}
      - {$ref: '#/components/schemas/SeatChangedEvent'}
      - {$ref: '#/components/schemas/DeadlineChangedEvent'}
      - {$ref: '#/components/schemas/PauseAskedEvent'}
      - {$ref: '#/components/schemas/PausedEvent'}
      - {$ref: '#/components/schemas/AsleepEvent'}
      - {$ref: '#/components/schemas/AllAwayEvent'}
      - {$ref: '#/components/schemas/ResumedEvent'}
      - {$ref: '#/components/schemas/MessageEvent'}
      - {$ref: '#/components/schemas/MessageDeletedEvent'}
      - {$ref: '#/components/schemas/RatedEvent'}
      - {$ref: '#/components/schemas/RematchOfferedEvent'}
      - title: UnknownEvent
        allOf:
        - {$ref: '#/components/schemas/OtherEvent'}
        properties:
          type:
            type: string
            not:
              enum: [action, your_turn, reminder, game_created, invited, joined, declined, game_started,
                game_cancelled, round_started, round_ended, game_finished, match_finished, stand_in_changed,
                left, seat_changed, deadline_changed, pause_asked, paused, asleep, all_away, resumed,
                message, message_deleted, rated, rematch_offered]
      discriminator:
        propertyName: type
        mapping: {action: '#/components/schemas/ActionEvent', your_turn: '#/components/schemas/YourTurnEvent',
          reminder: '#/components/schemas/ReminderEvent', game_created: '#/components/schemas/GameCreatedEvent',
          invited: '#/components/schemas/InvitedEvent', joined: '#/components/schemas/JoinedEvent', declined: '#/components/schemas/DeclinedEvent',
          game_started: '#/components/schemas/GameStartedEvent', game_cancelled: '#/components/schemas/GameCancelledEvent',
          round_started: '#/components/schemas/RoundStartedEvent', round_ended: '#/components/schemas/RoundEndedEvent',
          game_finished: '#/components/schemas/GameFinishedEvent', match_finished: '#/components/schemas/MatchFinishedEvent',
          stand_in_changed: '#/components/schemas/StandInChangedEvent', left: '#/components/schemas/LeftEvent',
          seat_changed: '#/components/schemas/SeatChangedEvent', deadline_changed: '#/components/schemas/DeadlineChangedEvent',
          pause_asked: '#/components/schemas/PauseAskedEvent', paused: '#/components/schemas/PausedEvent',
          asleep: '#/components/schemas/AsleepEvent', all_away: '#/components/schemas/AllAwayEvent', resumed: '#/components/schemas/ResumedEvent',
          message: '#/components/schemas/MessageEvent', message_deleted: '#/components/schemas/MessageDeletedEvent',
          rated: '#/components/schemas/RatedEvent', rematch_offered: '#/components/schemas/RematchOfferedEvent'}
    EventList:
      type: object
      description: Events, oldest first.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Event'}
        next:
          type: string
          examples: ['50']
          description: Never null. Pass it as `after`.
    Export:
      type: object
      description: All that is kept about you.
      required: [player, rating, tokens, webhooks, push_subscriptions, reports, blocked, games, matches,
        statistics, daily_deals, leagues, children]
      properties:
        player: {$ref: '#/components/schemas/Me'}
        rating: {$ref: '#/components/schemas/Player'}
        tokens:
          type: array
          items: {$ref: '#/components/schemas/Token'}
        webhooks:
          type: array
          items: {$ref: '#/components/schemas/ExportedWebhook'}
        push_subscriptions:
          type: array
          items: {$ref: '#/components/schemas/PushSubscription'}
        reports:
          type: array
          items: {$ref: '#/components/schemas/Report'}
        blocked:
          type: array
          items: {$ref: '#/components/schemas/Player'}
        games:
          type: array
          items: {$ref: '#/components/schemas/ExportedGame'}
        matches:
          type: array
          items: {$ref: '#/components/schemas/Match'}
        statistics: {$ref: '#/components/schemas/Statistics'}
        daily_deals:
          type: array
          items: {$ref: '#/components/schemas/DailyEntry'}
        leagues:
          type: array
          items: {$ref: '#/components/schemas/League'}
        children:
          type: array
          items: {$ref: '#/components/schemas/ExportedChild'}
    ExportedChild:
      type: object
      description: All that is kept about a child of yours.
      required: [player, tokens, push_subscriptions, reports, games, matches, statistics]
      properties:
        player: {$ref: '#/components/schemas/Me'}
        tokens:
          type: array
          items: {$ref: '#/components/schemas/Token'}
        push_subscriptions:
          type: array
          items: {$ref: '#/components/schemas/PushSubscription'}
        reports:
          type: array
          items: {$ref: '#/components/schemas/Report'}
        games:
          type: array
          items: {$ref: '#/components/schemas/ExportedGame'}
        matches:
          type: array
          items: {$ref: '#/components/schemas/Match'}
        statistics: {$ref: '#/components/schemas/Statistics'}
    ExportedGame:
      type: object
      description: A game.
      required: [view, orders, events, record]
      properties:
        view: {$ref: '#/components/schemas/View'}
        orders:
          anyOf:
          - {$ref: '#/components/schemas/Orders'}
          - {type: 'null'}
        events:
          type: array
          items: {$ref: '#/components/schemas/Event'}
        record:
          anyOf:
          - {$ref: '#/components/schemas/Record'}
          - {type: 'null'}
    ExportedWebhook:
      type: object
      description: A webhook.
      required: [id, url, format, events]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        url:
          type: string
          examples: ['https://example.org/hook']
        format: {$ref: '#/components/schemas/WebhookFormat'}
        events:
          type: [array, 'null']
          items:
            type: string
            examples: [your_turn]
    Fairness:
      type: object
      description: What the decks follow from.
      required: [commitment, secret, entropy]
      properties:
        commitment:
          type: string
          examples: [9f869f869f869f869f869f869f869f869f869f869f869f869f869f869f869f86]
          description: The SHA-256 of the secret behind the deal.
        secret:
          type: string
          examples: [9f869f869f869f869f869f869f869f869f869f869f869f869f869f869f869f86]
        entropy:
          type: array
          items:
            type: string
            examples: [k3J]
    Friend:
      type: object
      description: The record against another person.
      required: [games, wins, their_wins, player_id, name]
      properties:
        games:
          type: integer
          examples: [1]
        wins:
          type: integer
          examples: [1]
        their_wins:
          type: integer
          examples: [1]
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        name:
          type: string
          examples: [anna]
    GameCancelledEvent:
      type: object
      description: The game was called off.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: game_cancelled}
    GameCreatedEvent:
      type: object
      description: The game was created.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: game_created}
    GameFinishedEvent:
      type: object
      description: The game is over.
      required: [id, game, at, type, winners]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: game_finished}
        winners:
          type: array
          description: Seats are numbered from 0.
          items:
            type: integer
            examples: [0]
    GameMail:
      type: object
      description: How one game mails you.
      required: [mail]
      properties:
        mail:
          anyOf:
          - {$ref: '#/components/schemas/Mail'}
          - {type: 'null'}
    GameSettings:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 80, pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        visibility:
          type: string
          enum: [private, public]
          description: Anyone can join or watch a public game.
        turn_seconds: {type: integer, minimum: 1, maximum: 1209600, description: 'Time for a turn: a day
            by default, and on most sites at least a minute.'}
        bank_seconds: {type: integer, minimum: 0, maximum: 4838400, description: Each seat's spare time
            in a game or a match's round. Two turns by default.}
        stand_in_level:
          type: string
          enum: [easy, steady, expert]
          description: The bot that plays for absent people. Default `steady`.
        rated: {type: boolean, description: Whether the result changes ratings. People only. Default false.}
        routine: {type: boolean, description: Arm routine orders for each person who has no default orders.
            Default false.}
        rounds_at_once:
          type: [integer, 'null']
          minimum: 1
          maximum: 6
          description: Play a match of this many rounds, side by side. Null is a classic game.
        ends_at:
          type: [integer, 'null']
          minimum: 10
          maximum: 100
          description: The points that end a classic game. Default 40. Not with `rounds_at_once`.
      additionalProperties: false
      not:
        required: [ends_at, rounds_at_once]
        properties:
          ends_at: {type: integer}
          rounds_at_once: {type: integer}
    GameStartedEvent:
      type: object
      description: Everyone is seated.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: game_started}
    HeadToHead:
      type: object
      description: Games with an opponent at the table, and how many each won. A shared win counts for
        both.
      required: [games, wins, their_wins]
      properties:
        games:
          type: integer
          examples: [1]
        wins:
          type: integer
          examples: [1]
        their_wins:
          type: integer
          examples: [1]
    Hint:
      type: object
      description: What the expert would do, seeing only what you see.
      required: [action, why]
      properties:
        action: {$ref: '#/components/schemas/Action'}
        why:
          type: string
          examples: ['Playing the 5 would have left your hand worth 6 points, and the 4 left it worth
              7 points.']
          description: What speaks for the expert's action, in your account's language.
    Holiday:
      type: object
      properties:
        until: {type: string, format: date-time}
        games:
          type: string
          enum: [wait, stand_in]
          description: Games `wait` (30 days a year), or the `stand_in` plays.
      required: [games, until]
      additionalProperties: false
    Interpretation:
      type: object
      description: The move in some words. With `sure` a reply would make it, and otherwise it is offered.
      required: [action, sure, other_games]
      properties:
        action:
          anyOf:
          - {$ref: '#/components/schemas/Action'}
          - {type: 'null'}
        sure:
          type: boolean
          examples: [false]
        other_games:
          type: array
          description: The ids of the match's other rounds for which the text has a move.
          items:
            type: string
            examples: [text]
    Invitation:
      type: object
      description: The game as a spectator sees it. `seat` is null once it is declined or given away.
      required: [game, seat]
      properties:
        game: {$ref: '#/components/schemas/View'}
        seat:
          type: [integer, 'null']
          examples: [0]
          description: Seats are numbered from 0.
    InvitationAnswer:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 512, description: The last part of the link in
            the mail., pattern: '^[^\x00]*$'}
        accept: {type: boolean, description: 'Without it, the invitation is only read.'}
        name: {type: string, minLength: 1, maxLength: 32, description: For a new account., pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: For a new account.
        new_account: {type: boolean, description: 'Make an account even though another has given this
            address, unconfirmed.'}
      required: [token]
      additionalProperties: false
    InvitedEvent:
      type: object
      description: A seat was offered to someone.
      required: [id, game, at, type, seat]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: invited}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
    Invitee:
      oneOf:
      - {$ref: '#/components/schemas/PlayerInvitee'}
      - {$ref: '#/components/schemas/EmailInvitee'}
      - {$ref: '#/components/schemas/PlayerIdInvitee'}
    JoinedEvent:
      type: object
      description: A seat was taken.
      required: [id, game, at, type, seat]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: joined}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
    Joining:
      type: object
      properties:
        entropy: {type: string, maxLength: 64, pattern: '^[A-Za-z0-9_-]*$', description: Your share in
            the shuffle.}
        invite_code: {type: string, maxLength: 512, description: Needed for an open seat in a private
            game., pattern: '^[^\x00]*$'}
        player_id: {type: string, minLength: 1, maxLength: 64, description: Take the seat for this child
            of yours., pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      additionalProperties: false
    Leaderboard:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/RankedPlayer'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    League:
      type: object
      description: A league. It never shows an address. `next_stage_at` is set while a stage is held back.
      required: [id, name, organiser, organiser_name, visibility, table_size, stages, stage_days, game,
        created_at, status, stage, stage_ends_at, next_stage_at, next_season, you, members, tables, standings]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: string
          examples: [Winter league]
        organiser:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        organiser_name:
          type: string
          examples: [anna]
        visibility:
          type: string
          examples: [public]
          description: Such as private, public.
        table_size:
          type: integer
          examples: [4]
        stages:
          type: integer
          examples: [4]
        stage_days:
          type: integer
          examples: [21]
        game: {$ref: '#/components/schemas/LeagueGame'}
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        status:
          type: string
          examples: [active]
          description: Such as waiting, active, finished, cancelled.
        stage:
          type: integer
          examples: [2]
          description: 0 before the start.
        stage_ends_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        next_stage_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        next_season:
          type: [string, 'null']
          examples: [text]
        you:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
          description: Your member id.
        members:
          type: array
          description: Those who have not joined show only to the organiser and those on the list.
          items: {$ref: '#/components/schemas/Member'}
        tables:
          type: array
          items: {$ref: '#/components/schemas/LeagueTable'}
        standings:
          type: array
          items: {$ref: '#/components/schemas/Standing'}
    LeagueChange:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 80, pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        visibility:
          type: string
          enum: [private, public]
          description: Anyone can read a public one. Default `private`.
        table_size: {type: integer, minimum: 2, maximum: 6, description: Default 4.}
        stages: {type: integer, minimum: 1, maximum: 52, description: Default 4.}
        stage_days: {type: integer, minimum: 1, maximum: 365, description: 'After this, stand-ins finish
            the stage''s tables. Default 21.'}
        game: {description: 'How tables play. What you leave out is a match of five rounds, with routine
            turns, a day for a turn and the league''s visibility.', $ref: '#/components/schemas/GameSettings'}
      additionalProperties: false
    LeagueGame:
      type: object
      description: How a league's tables play. What is left out is as in a new game.
      required: [visibility, turn_seconds, routine, rounds_at_once]
      properties:
        name:
          type: string
          examples: [Winter league]
        visibility:
          type: string
          examples: [public]
          description: Such as private, public.
        turn_seconds:
          type: integer
          examples: [86400]
        bank_seconds:
          type: integer
          examples: [172800]
        stand_in_level:
          type: string
          examples: [steady]
        rated:
          type: boolean
          examples: [false]
        routine:
          type: boolean
          examples: [true]
        rounds_at_once:
          type: [integer, 'null']
          examples: [5]
        ends_at:
          type: [integer, 'null']
          examples: [1]
    LeagueInvitation:
      type: object
      description: A league, and the member whom its invitation went to.
      required: [league, member]
      properties:
        league: {$ref: '#/components/schemas/League'}
        member: {$ref: '#/components/schemas/Member'}
    LeagueList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/League'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    LeagueTable:
      type: object
      description: '`game` is round A in a match. `players` and, once finished, `points` and `scores`
        go by seat. `absent` has the players who were asked and never answered.'
      required: [stage, game, match, status, players, points, scores, absent]
      properties:
        stage:
          type: integer
          examples: [1]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        match:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        status:
          type: string
          examples: [finished]
          description: Such as waiting, active, finished, cancelled.
        players:
          type: array
          items:
            type: string
            examples: [8c41d7e02b6f95a3c1e07d52]
        points:
          type: array
          items:
            type: integer
            examples: [12]
        scores:
          type: array
          items:
            type: number
            examples: [0.833]
        absent:
          type: array
          items:
            type: string
            examples: [8c41d7e02b6f95a3c1e07d52]
    LeftEvent:
      type: object
      description: A player left for good.
      required: [id, game, at, type, seat]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: left}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
    Level:
      type: string
      enum: [easy, steady, expert]
    Login:
      type: object
      properties:
        login: {type: string, minLength: 1, maxLength: 254, description: A name or a confirmed address.,
          pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      required: [login]
      additionalProperties: false
    MadePushSubscription:
      type: object
      description: A new push subscription.
      required: [id]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
    MadeToken:
      type: object
      description: A new token.
      required: [id, label, scopes, created_at, expires_at, last_used_at, app_id, token]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        label:
          type: [string, 'null']
          examples: [my client]
        scopes:
          type: array
          items: {$ref: '#/components/schemas/Scope'}
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        expires_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        last_used_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        app_id:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
          description: The linked app that holds it, if one does.
        token:
          type: string
          examples: [lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ]
          description: Shown only once.
    MadeWebhook:
      type: object
      description: A new webhook.
      required: [id, url, format, events, active, created_at, failing_since, token_id, secret]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        url:
          type: string
          examples: ['https://example.org/hook']
        format: {$ref: '#/components/schemas/WebhookFormat'}
        events:
          type: [array, 'null']
          items:
            type: string
            examples: [your_turn]
        active:
          type: boolean
          examples: [true]
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        failing_since:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        token_id:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
          description: The token with which it ends, if any.
        secret:
          type: string
          examples: [whsec_bGFtYXBvc3QgbGFtYXBvc3QgbGFtYXBvc3QgZXhhbXA=]
          description: Shown only once.
    Mail:
      type: string
      enum: [every_turn, digest, none]
    MailChoice:
      type: object
      properties:
        mail:
          type: [string, 'null']
          enum: [every_turn, digest, none, null]
          description: Null follows your account.
      required: [mail]
      additionalProperties: false
    MailFailure:
      type: object
      description: Mail that does not arrive.
      required: [cause, since]
      properties:
        cause:
          type: string
          enum: [dead, full, deferred, refused, blocked, server]
          description: '`blocked` and `server` are this site''s fault, and your clocks wait.'
        since:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    MailToken:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 512, description: The last part of the link in
            the mail., pattern: '^[^\x00]*$'}
      required: [token]
      additionalProperties: false
    Match:
      type: object
      description: 'Rounds that are played side by side. `games` are your views of them, in label order:
        only round A until the match starts.'
      required: [id, name, status, commitments, games, points, winners]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: string
          examples: [Friday llamas]
        status:
          type: string
          examples: [active]
          description: Such as waiting, active, finished, cancelled.
        commitments:
          type: array
          description: One a round, from when the match is made.
          items:
            type: string
            examples: [9f869f869f869f869f869f869f869f869f869f869f869f869f869f869f869f86]
        games:
          type: array
          items: {$ref: '#/components/schemas/View'}
        points:
          type: array
          description: By seat, from the finished rounds.
          items:
            type: integer
            examples: [12]
        winners:
          type: array
          description: Seats are numbered from 0.
          items:
            type: integer
            examples: [0]
    MatchFinishedEvent:
      type: object
      description: The last round of a match is over. It follows that round's `game_finished`.
      required: [id, game, at, type, match, points, winners]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: match_finished}
        match:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        points:
          type: array
          items:
            type: integer
            examples: [12]
        winners:
          type: array
          description: Seats are numbered from 0.
          items:
            type: integer
            examples: [0]
    MatchList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Match'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    MatchRecord:
      type: object
      description: ''
      required: [rounds, points, winners]
      properties:
        rounds:
          type: array
          items: {$ref: '#/components/schemas/Record'}
        points:
          type: array
          items:
            type: integer
            examples: [12]
        winners:
          type: array
          description: Seats are numbered from 0.
          items:
            type: integer
            examples: [0]
    MatchReview:
      type: object
      description: A page of a list.
      required: [items, own_moves, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/RoundDecision'}
        own_moves:
          type: integer
          examples: [31]
          description: How many moves you made yourself, without orders or the stand-in.
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Me:
      type: object
      description: Your account.
      required: [id, name, locale, timezone, mail, mail_talk, quiet_hours, default_orders, program, operator,
        email, email_confirmed, email_bounced, mail_failure, push_ended_at, addresses, has_password, holiday,
        holiday_seconds_left, invitations_held, child, rights, created_at]
      properties:
        id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        name:
          type: string
          examples: [anna]
        locale:
          type: string
          examples: [ca]
        timezone:
          type: string
          examples: [Europe/Madrid]
        mail: {$ref: '#/components/schemas/Mail'}
        mail_talk:
          type: string
          enum: [ask, send, never]
        quiet_hours:
          anyOf:
          - {$ref: '#/components/schemas/QuietHours'}
          - {type: 'null'}
        default_orders:
          anyOf:
          - {$ref: '#/components/schemas/Orders'}
          - {type: 'null'}
        program:
          type: boolean
          examples: [false]
          description: The account says that a program plays it.
        operator:
          type: boolean
          examples: [false]
        email:
          type: [string, 'null']
          examples: [anna@example.org]
        email_confirmed:
          type: boolean
          examples: [true]
        email_bounced:
          type: boolean
          examples: [false]
          description: Mail to it has stopped, until it is confirmed again.
        mail_failure:
          description: Why our latest mail to your main address did not arrive, if it did not.
          anyOf:
          - {$ref: '#/components/schemas/MailFailure'}
          - {type: 'null'}
        push_ended_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
          description: When push last ended by itself on a device, for 14 days or until renewed.
        addresses:
          type: array
          items: {$ref: '#/components/schemas/OwnAddress'}
        has_password:
          type: boolean
          examples: [true]
        holiday:
          anyOf:
          - {$ref: '#/components/schemas/Holiday'}
          - {type: 'null'}
        holiday_seconds_left:
          type: integer
          examples: [2592000]
          description: How much longer games would wait for you.
        invitations_held:
          type: integer
          examples: [0]
          description: How many of your invitations wait for the operator to allow them.
        child:
          type: boolean
          examples: [false]
          description: A child has no player's page, and only their guardian can seat them.
        rights:
          type: array
          description: What the account may do besides playing where it sits. A child has none of these.
          items:
            type: string
            examples: [text]
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    Member:
      type: object
      description: Someone invited by address has no `player_id`, and perhaps no name, until they join.
      required: [id, name, player_id, state, hidden]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: [string, 'null']
          examples: [anna]
        player_id:
          type: [string, 'null']
          examples: [8c41d7e02b6f95a3c1e07d52]
        state:
          type: string
          examples: [joined]
          description: Such as invited, joined, declined, left, removed.
        hidden:
          type: boolean
          examples: [false]
    MemberChange:
      type: object
      properties:
        hidden: {type: boolean, description: Show a number in place of their name.}
      required: [hidden]
      additionalProperties: false
    MemberList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/MemberWithAddress'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    MemberWithAddress:
      type: object
      description: '`email` is the address that the organiser gave, until its owner joins.'
      required: [id, name, player_id, state, hidden, unreachable, held, email, invited_as]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: [string, 'null']
          examples: [anna]
        player_id:
          type: [string, 'null']
          examples: [8c41d7e02b6f95a3c1e07d52]
        state:
          type: string
          examples: [joined]
          description: Such as invited, joined, declined, left, removed.
        hidden:
          type: boolean
          examples: [false]
        unreachable:
          type: boolean
          examples: [false]
          description: The invitation could not be mailed, or it bounced.
        held:
          type: boolean
          examples: [false]
          description: The invitation's mail waits for the operator to allow it.
        email:
          type: [string, 'null']
          examples: [anna@example.org]
        invited_as:
          type: [string, 'null']
          examples: [text]
          description: 'For someone who joined under another name: the name or address that you gave.'
    MessageDeletedEvent:
      type: object
      description: A message was deleted.
      required: [id, game, at, type, message]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: message_deleted}
        message:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
    MessageEvent:
      type: object
      description: Table talk.
      required: [id, game, at, type, seat, text]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: message}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        text:
          type: string
          examples: [Nice llama!]
    MessageList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/MessageEvent'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Move:
      type: object
      description: An action that was taken. Only your own draws have their `card`. Until the game ends,
        another seat's `orders` show as `player`.
      required: [turn, seat, type, by]
      properties:
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        type: {$ref: '#/components/schemas/ActionType'}
        card: {$ref: '#/components/schemas/Card'}
        by: {$ref: '#/components/schemas/Actor'}
    NewAddress:
      type: object
      properties:
        email: {type: string, minLength: 3, maxLength: 254, format: email}
        current_password: {type: string, minLength: 1, maxLength: 512, description: Needed unless you
            have just signed in by mail., pattern: '^[^\x00]*$'}
      required: [email]
      additionalProperties: false
    NewAnnouncement:
      type: object
      properties:
        text: {type: string, minLength: 1, maxLength: 2000, pattern: '^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      required: [text]
      additionalProperties: false
    NewChild:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 32, description: Only the child's tables see it.
            No other player's., pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: The language of the child's mail and pages. Yours by default.
      required: [name]
      additionalProperties: false
    NewChildToken:
      type: object
      properties:
        label:
          type: [string, 'null']
          maxLength: 80
          pattern: ^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$
        expires_at:
          type: [string, 'null']
          format: date-time
          description: By default a token does not expire.
      additionalProperties: false
    NewGame:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 80, pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        visibility:
          type: string
          enum: [private, public]
          description: Anyone can join or watch a public game.
        turn_seconds: {type: integer, minimum: 1, maximum: 1209600, description: 'Time for a turn: a day
            by default, and on most sites at least a minute.'}
        bank_seconds: {type: integer, minimum: 0, maximum: 4838400, description: Each seat's spare time
            in a game or a match's round. Two turns by default.}
        stand_in_level:
          type: string
          enum: [easy, steady, expert]
          description: The bot that plays for absent people. Default `steady`.
        rated: {type: boolean, description: Whether the result changes ratings. People only. Default false.}
        routine: {type: boolean, description: Arm routine orders for each person who has no default orders.
            Default false.}
        rounds_at_once:
          type: [integer, 'null']
          minimum: 1
          maximum: 6
          description: Play a match of this many rounds, side by side. Null is a classic game.
        ends_at:
          type: [integer, 'null']
          minimum: 10
          maximum: 100
          description: The points that end a classic game. Default 40. Not with `rounds_at_once`.
        opponents:
          type: array
          minItems: 1
          maxItems: 6
          description: Seats 1 onwards, 1 to 5 of them. With no seat of your own, 2 to 6 from 0.
          items: {$ref: '#/components/schemas/Opponent'}
        seated: {type: boolean, description: With false you organise the game and watch it. Default true.}
        live: {type: boolean, description: 'Everyone is at the table now. It starts only with `/start`,
            `turn_seconds` is 15 to 600 (default 45), no mail or push tells of turns, and no holiday stops
            the clock.'}
      required: [opponents]
      additionalProperties: false
      if:
        required: [rated]
        properties:
          rated: {const: true}
      then:
        properties:
          opponents:
            items:
              not: {$ref: '#/components/schemas/BotOpponent'}
      not:
        anyOf:
        - required: [ends_at, rounds_at_once]
          properties:
            ends_at: {type: integer}
            rounds_at_once: {type: integer}
        - required: [live, turn_seconds]
          properties:
            live: {const: true}
            turn_seconds:
              not: {minimum: 15, maximum: 600}
        - properties:
            seated: {const: true}
            opponents: {minItems: 6}
        - required: [seated]
          properties:
            seated: {const: false}
            opponents: {maxItems: 1}
    NewGuest:
      type: object
      properties:
        entropy: {type: string, maxLength: 64, pattern: '^[A-Za-z0-9_-]*$', description: Your share in
            the shuffle.}
        invite_code: {type: string, maxLength: 512, description: 'From the organiser''s view, or the share
            link.', pattern: '^[^\x00]*$'}
        name: {type: string, minLength: 1, maxLength: 32, description: It gets a number if a player elsewhere
            has it., pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: The language of mail and pages.
        timezone:
          type: string
          maxLength: 512
          description: 'An IANA name, such as `Europe/Madrid`, or an offset: `UTC+9`.'
          examples: [Europe/Madrid]
      required: [invite_code, name]
      additionalProperties: false
    NewLeague:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 80, pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        visibility:
          type: string
          enum: [private, public]
          description: Anyone can read a public one. Default `private`.
        table_size: {type: integer, minimum: 2, maximum: 6, description: Default 4.}
        stages: {type: integer, minimum: 1, maximum: 52, description: Default 4.}
        stage_days: {type: integer, minimum: 1, maximum: 365, description: 'After this, stand-ins finish
            the stage''s tables. Default 21.'}
        game: {description: 'How tables play. What you leave out is a match of five rounds, with routine
            turns, a day for a turn and the league''s visibility.', $ref: '#/components/schemas/GameSettings'}
        members:
          type: array
          maxItems: 500
          description: Whom to invite. Anyone who has been asked already is passed over.
          items: {$ref: '#/components/schemas/Invitee'}
      required: [name]
      additionalProperties: false
    NewMembers:
      type: object
      properties:
        members:
          type: array
          maxItems: 500
          description: Whom to invite. Anyone who has been asked already is passed over.
          items: {$ref: '#/components/schemas/Invitee'}
      required: [members]
      additionalProperties: false
    NewMessage:
      type: object
      properties:
        text: {type: string, minLength: 1, maxLength: 500, pattern: '^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      required: [text]
      additionalProperties: false
    NewPassword:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 512, description: The last part of the link in
            the mail., pattern: '^[^\x00]*$'}
        password: {type: string, minLength: 8, maxLength: 128, pattern: '^[^\x00]*$'}
      required: [password, token]
      additionalProperties: false
    NewPlayer:
      type: object
      properties:
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: The language of mail and pages.
        timezone:
          type: string
          maxLength: 512
          description: 'An IANA name, such as `Europe/Madrid`, or an offset: `UTC+9`.'
          examples: [Europe/Madrid]
        program: {type: boolean, description: Whether a program plays this account. The table shows it.}
        name: {type: string, minLength: 1, maxLength: 32, description: 'Unique, in any script, with no
            `@`.', pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        password: {type: string, minLength: 8, maxLength: 128, pattern: '^[^\x00]*$'}
        email:
          type: [string, 'null']
          minLength: 3
          maxLength: 254
          format: email
          description: Gets a confirmation, and until then no more.
        welcome_token: {type: string, minLength: 1, maxLength: 512, description: The last part of the
            link in an operator's invitation. In place of `email`., pattern: '^[^\x00]*$'}
      required: [name, password]
      additionalProperties: false
    NewPushSubscription:
      type: object
      properties:
        endpoint: {type: string, minLength: 1, maxLength: 2000, description: 'HTTPS and public, unless
            the site allows a private network.', pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        keys: {$ref: '#/components/schemas/PushKeys'}
        expirationTime:
          type: [number, 'null']
          minimum: 0.0
          description: 'Not used: the push service says when a subscription has expired.'
      required: [endpoint, keys]
      additionalProperties: false
    NewReport:
      type: object
      properties:
        game:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: A game that you can see.
          pattern: ^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$
        event:
          type: [string, 'null']
          minLength: 1
          maxLength: 80
          description: The id of a `message` event.
          pattern: ^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$
        player_id:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: The player whom it is about.
          pattern: ^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$
        text: {type: string, minLength: 1, maxLength: 2000, pattern: '^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      required: [text]
      additionalProperties: false
    NewToken:
      type: object
      properties:
        login: {type: string, minLength: 1, maxLength: 254, description: A name or a confirmed address.,
          pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        password: {type: string, minLength: 1, maxLength: 512, pattern: '^[^\x00]*$'}
        label:
          type: [string, 'null']
          maxLength: 80
          pattern: ^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$
        scopes:
          type: array
          minItems: 1
          maxItems: 10
          items:
            type: string
            enum: [read, play, account]
            description: A scope.
        expires_at:
          type: [string, 'null']
          format: date-time
          description: By default a token does not expire.
      additionalProperties: false
      dependentRequired:
        login: [password]
        password: [login]
    NewWebhook:
      type: object
      properties:
        url: {type: string, minLength: 1, maxLength: 2000, description: 'HTTPS and public, unless the
            site allows a private network.', pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        format:
          type: string
          enum: [json, discord, slack, ntfy]
          description: The event as `json`, the default, or a message for people to read.
        events:
          type: [array, 'null']
          minItems: 1
          maxItems: 100
          description: By default all for `json`, and otherwise your_turn, reminder, invited, game_finished,
            message.
          items:
            type: string
            enum: [action, your_turn, reminder, game_created, invited, joined, declined, game_started,
              game_cancelled, round_started, round_ended, game_finished, match_finished, stand_in_changed,
              left, seat_changed, deadline_changed, pause_asked, paused, asleep, all_away, resumed, message,
              message_deleted, rated, rematch_offered]
            description: A type of event.
      required: [url]
      additionalProperties: false
    NextSeason:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 80, pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      additionalProperties: false
    Offer:
      type: object
      description: A seat of a waiting game, as its organiser sees it. `email` is the address that they
        gave.
      required: [unreachable, held, seat, state, name, email]
      properties:
        unreachable:
          type: boolean
          examples: [false]
          description: The invitation could not be mailed, or it bounced.
        held:
          type: boolean
          examples: [false]
          description: The invitation's mail waits for the operator to allow it.
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        state:
          type: string
          examples: [joined]
          description: Such as open, invited, joined, declined, bot.
        name:
          type: [string, 'null']
          examples: [anna]
        email:
          type: [string, 'null']
          examples: [anna@example.org]
    OfferList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Offer'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    OpenOpponent:
      type: object
      required: [open]
      properties:
        open:
          type: boolean
          description: Leave the seat for someone to join.
          not: {const: false}
      additionalProperties: false
    OpenSeat:
      type: object
      description: A seat with its hand open. `points` are from the rounds before.
      required: [seat, hand, quit, points]
      properties:
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        hand:
          type: array
          items: {$ref: '#/components/schemas/Card'}
        quit:
          type: boolean
          examples: [false]
        points:
          type: integer
          examples: [12]
    Opponent:
      oneOf:
      - {$ref: '#/components/schemas/PlayerOpponent'}
      - {$ref: '#/components/schemas/EmailOpponent'}
      - {$ref: '#/components/schemas/OpenOpponent'}
      - {$ref: '#/components/schemas/BotOpponent'}
      - {$ref: '#/components/schemas/PlayerIdOpponent'}
    Orders:
      type: object
      description: Standing orders.
      required: ['on', play, quit_at, stuck, until, draw_above]
      properties:
        'on':
          type: object
          additionalProperties: {$ref: '#/components/schemas/Action'}
        play:
          type: string
          enum: [same_first, next_first, if_only, ask]
        quit_at:
          type: integer
          examples: [4]
        stuck:
          type: string
          enum: [draw, quit, ask]
        until:
          type: string
          enum: [round, draw, game]
        draw_above:
          type: [integer, 'null']
          examples: [9]
        ask_many_at:
          type: integer
          examples: [8]
        ask_last_copy_at:
          type: integer
          examples: [5]
    OrdersInput:
      type: object
      properties:
        'on':
          type: object
          description: An action for a top card.
          additionalProperties: {$ref: '#/components/schemas/ActionInput'}
          propertyNames: {type: string, pattern: '^([1-6]|[Ll][Ll][Aa][Mm][Aa])$'}
          patternProperties:
            ^1$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['1', 1, '2', 2]
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
            ^2$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['2', 2, '3', 3]
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
            ^3$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['3', 3, '4', 4]
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
            ^4$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['4', 4, '5', 5]
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
            ^5$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['5', 5, '6', 6]
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
            ^6$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['6', 6]
                    - {type: string, pattern: '^[Ll][Ll][Aa][Mm][Aa]$'}
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
            ^[Ll][Ll][Aa][Mm][Aa]$:
              oneOf:
              - type: object
                required: [type, card]
                properties:
                  type: {type: string, const: play}
                  card:
                    anyOf:
                    - enum: ['1', 1]
                    - {type: string, pattern: '^[Ll][Ll][Aa][Mm][Aa]$'}
                additionalProperties: false
              - {$ref: '#/components/schemas/DrawInput'}
              - {$ref: '#/components/schemas/QuitInput'}
        play:
          type: string
          enum: [same_first, next_first, if_only, ask]
          description: When a card fits. `if_only` asks if two values fit. Default `ask`.
        quit_at: {type: integer, minimum: 0, maximum: 31, description: 'When no card fits, quit with a
            hand worth this or less. Default 0.'}
        draw_above:
          type: [integer, 'null']
          minimum: 0
          maximum: 31
          description: When no card fits, draw with a hand worth more than this. Default null.
        ask_many_at:
          type: [integer, 'null']
          minimum: 1
          maximum: 56
          description: When a card fits, ask if you hold this many cards or more. Default null.
        ask_last_copy_at:
          type: [integer, 'null']
          minimum: 1
          maximum: 56
          description: 'Ask if you hold exactly one card of the top value, and this many cards or more:
            one fewer if the next value fits too. Default null.'
        stuck:
          type: string
          enum: [draw, quit, ask]
          description: When no card fits and the hand is worth more. Default `ask`.
        until:
          type: string
          enum: [round, draw, game]
          description: When the orders lapse. Default `round`.
        round: {type: integer, minimum: 0, maximum: 9007199254740992, description: 'Refuse the orders,
            as `stale_turn`, if the game is in another round.'}
      additionalProperties: false
    OtherEvent:
      type: object
      description: An event of a type that is newer than this spec.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type:
          type: string
          examples: [new_type]
    OwnAddress:
      type: object
      description: An address.
      required: [email, main, confirmed, bounced]
      properties:
        email:
          type: string
          examples: [anna@example.org]
        main:
          type: boolean
          examples: [true]
        confirmed:
          type: boolean
          examples: [true]
        bounced:
          type: boolean
          examples: [false]
    OwnSeat:
      type: object
      description: Why your orders last left a turn to you, and why the stand-in has your seat. `lapsed_orders`
        are those that last ran out, to be set again. `missed_at` is your latest missed deadline, until
        you next move.
      required: [orders_stopped, stand_in, lapsed_orders, missed_at, holiday_overruled]
      properties:
        orders_stopped:
          type: [string, 'null']
          examples: [choice]
          description: '`choice` or `stuck` if they asked; `draw` or `round` if they lapsed.'
        stand_in:
          type: [string, 'null']
          examples: [missed]
          description: Such as missed, abandoned, handed, holiday, disabled, left.
        lapsed_orders:
          anyOf:
          - {$ref: '#/components/schemas/Orders'}
          - {type: 'null'}
        missed_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        holiday_overruled:
          type: boolean
          examples: [false]
          description: Another player handed your seat over, so no holiday stops its clock.
    Owner:
      type: object
      description: Whose webhook this is. Only in what is sent to one.
      required: [id, name]
      properties:
        id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        name:
          type: string
          examples: [anna]
    PauseAskedEvent:
      type: object
      description: A player asked for a pause, or withdrew.
      required: [id, game, at, type, seat, active]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: pause_asked}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        active:
          type: boolean
          examples: [true]
    PausedEvent:
      type: object
      description: Everyone agreed to a pause.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: paused}
    PlaceInMatch:
      type: object
      description: The match that a game is one round of. Rounds are labelled A, B, C and so on.
      required: [id, label, size]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        label:
          type: string
          examples: [A]
        size:
          type: integer
          examples: [5]
          description: How many rounds the match has.
    PlayAction:
      type: object
      description: Play one card.
      required: [type, card]
      properties:
        type: {type: string, const: play}
        card: {$ref: '#/components/schemas/Card'}
    PlayInput:
      type: object
      required: [type, card]
      properties:
        type: {type: string, const: play}
        card:
          description: The card to play. Only a play has one.
          oneOf:
          - {type: string, pattern: '^([1-6]|[Ll][Ll][Aa][Mm][Aa])$'}
          - {type: integer, minimum: 1, maximum: 6}
      additionalProperties: false
    PlayTurn:
      type: object
      required: [turn, type, card]
      properties:
        turn: {type: integer, minimum: 0, maximum: 9007199254740992, description: The `turn` of the view
            that you answer.}
        type: {type: string, const: play}
        card:
          description: The card to play. Only a play has one.
          oneOf:
          - {type: string, pattern: '^([1-6]|[Ll][Ll][Aa][Mm][Aa])$'}
          - {type: integer, minimum: 1, maximum: 6}
      additionalProperties: false
    Player:
      type: object
      description: What anyone may know.
      required: [id, name, program, rating, rated_games]
      properties:
        id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        name:
          type: string
          examples: [anna]
        program:
          type: boolean
          examples: [false]
          description: The account says that a program plays it.
        rating:
          type: [integer, 'null']
          examples: [1184]
        rated_games:
          type: integer
          examples: [12]
    PlayerIdInvitee:
      type: object
      required: [player_id]
      properties:
        player_id: {type: string, minLength: 1, maxLength: 64, description: Invite the player with this
            id., pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      additionalProperties: false
    PlayerIdOpponent:
      type: object
      required: [player_id]
      properties:
        player_id: {type: string, minLength: 1, maxLength: 64, description: Invite the player with this
            id., pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      additionalProperties: false
    PlayerInvitee:
      type: object
      required: [player]
      properties:
        player: {type: string, minLength: 1, maxLength: 32, description: Invite the player with this name.,
          pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      additionalProperties: false
    PlayerList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Player'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    PlayerOpponent:
      type: object
      required: [player]
      properties:
        player: {type: string, minLength: 1, maxLength: 32, description: Invite the player with this name.,
          pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      additionalProperties: false
    Position:
      type: object
      description: The table before a turn, and the action that was taken. A draw has its `card`.
      required: [turn, round, top_card, draw_pile, seats, action]
      properties:
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        round:
          type: integer
          examples: [2]
        top_card: {$ref: '#/components/schemas/Card'}
        draw_pile:
          type: integer
          examples: [36]
        seats:
          type: array
          items: {$ref: '#/components/schemas/OpenSeat'}
        action: {$ref: '#/components/schemas/Move'}
    Problem:
      type: object
      description: An error, by RFC 9457.
      required: [type, title, status, code, detail]
      properties:
        type:
          type: string
          examples: ['about:blank']
        title:
          type: string
          examples: [Not Found]
        status:
          type: integer
          examples: [404]
        code:
          type: string
          examples: [not_found]
          description: Stable. Expect new ones besides malformed_request, unauthenticated, forbidden,
            not_found, method_not_allowed, stale_turn, not_your_turn, game_not_active, game_not_finished,
            no_free_seat, name_taken, email_taken, unreachable, too_large, invalid_request, illegal_action,
            rate_limited, internal_error, unavailable.
        detail:
          type: string
          examples: ['There is no such game, or it is private.']
          description: For a person to act on.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
              examples: [Unknown field.]
        legal_actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
    PushKey:
      type: object
      description: The site's VAPID key.
      required: [public_key]
      properties:
        public_key:
          type: string
          examples: [BED3sf3t1y-fXtuTnEhKrs1bv8BE06Xs4oPxpz5eV3W0uXxiz5kS7SZo7b7NHHKgQlv7zCx2W5SeGrD8Ajd1VuM]
          description: A P-256 point, in base64url.
    PushKeys:
      type: object
      properties:
        p256dh: {type: string, maxLength: 512, description: 'The browser''s public key, in base64url.',
          pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        auth: {type: string, maxLength: 512, description: 'The browser''s secret, in base64url.', pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      required: [auth, p256dh]
      additionalProperties: false
    PushSubscription:
      type: object
      description: A device that gets notifications. Its keys are never shown.
      required: [id, endpoint, label, created_at, attempted_at, error]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        endpoint:
          type: string
          examples: ['https://push.example.org/send/f3K9xQ']
        label:
          type: [string, 'null']
          examples: ['Firefox, Android']
          description: Set by the settings page.
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        attempted_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        error:
          type: [string, 'null']
          examples: [The receiver answered 500.]
          description: Why the last try failed, if it did.
    PushSubscriptionList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/PushSubscription'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Question:
      type: object
      description: What you would do on `top_card` or, if that is null, when nothing fits. While your
        hand is worth more than 9, null asks about a later hand that is worth 5 to 9.
      required: [id, top_card, choices, answer]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        top_card:
          anyOf:
          - {$ref: '#/components/schemas/Card'}
          - {type: 'null'}
        choices:
          type: array
          items: {$ref: '#/components/schemas/Action'}
        answer:
          anyOf:
          - {$ref: '#/components/schemas/Action'}
          - {type: 'null'}
    QuestionAhead:
      type: object
      description: The question is null when there is nothing to answer.
      required: [question]
      properties:
        question:
          anyOf:
          - {$ref: '#/components/schemas/Question'}
          - {type: 'null'}
    QuestionAnswer:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 100, description: The `id` of the question that you
            answer., pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        action: {description: One of its `choices`., $ref: '#/components/schemas/ActionInput'}
      required: [action, id]
      additionalProperties: false
    QuietHours:
      type: object
      properties:
        start: {type: string, maxLength: 512, pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]$'}
        end: {type: string, maxLength: 512, pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]$'}
      required: [end, start]
      additionalProperties: false
    QuitAction:
      type: object
      description: Quit the round.
      required: [type]
      properties:
        type: {type: string, const: quit}
    QuitInput:
      type: object
      required: [type]
      properties:
        type: {type: string, const: quit}
      additionalProperties: false
    QuitTurn:
      type: object
      required: [turn, type]
      properties:
        turn: {type: integer, minimum: 0, maximum: 9007199254740992, description: The `turn` of the view
            that you answer.}
        type: {type: string, const: quit}
      additionalProperties: false
    RankedPlayer:
      type: object
      description: A rated player.
      required: [rank, id, name, program, rating, rated_games]
      properties:
        rank:
          type: integer
          examples: [1]
          description: Equal ratings share a rank.
        id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        name:
          type: string
          examples: [anna]
        program:
          type: boolean
          examples: [false]
          description: The account says that a program plays it.
        rating:
          type: integer
          examples: [1184]
        rated_games:
          type: integer
          examples: [12]
    RatedEvent:
      type: object
      description: The ratings have changed, and the view's seats say by how much.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: rated}
    RecentEvents:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Event'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Record:
      type: object
      description: A whole game, which replays.
      required: [format, rules, ends_at, seats, first_seat, fairness, rounds, winners]
      properties:
        format:
          type: integer
          examples: [1]
        rules:
          type: string
          examples: [classic]
        ends_at:
          type: [integer, 'null']
          examples: [1]
        seats:
          type: array
          items: {$ref: '#/components/schemas/RecordSeat'}
        first_seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        fairness: {$ref: '#/components/schemas/Fairness'}
        rounds:
          type: array
          items: {$ref: '#/components/schemas/RecordRound'}
        winners:
          type: array
          description: Seats are numbered from 0.
          items:
            type: integer
            examples: [0]
    RecordAction:
      type: object
      description: An action.
      required: [type, seat, by]
      properties:
        type: {$ref: '#/components/schemas/ActionType'}
        card: {$ref: '#/components/schemas/Card'}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        by: {$ref: '#/components/schemas/Actor'}
    RecordRound:
      type: object
      description: All 56 cards in order, the actions, and the totals after them.
      required: [deck, actions, points]
      properties:
        deck:
          type: array
          items: {$ref: '#/components/schemas/Card'}
        actions:
          type: array
          items: {$ref: '#/components/schemas/RecordAction'}
        points:
          type: array
          items:
            type: integer
            examples: [12]
    RecordSeat:
      type: object
      description: Who played.
      required: [name]
      properties:
        name:
          type: string
          examples: [anna]
    Rematch:
      type: object
      properties:
        entropy: {type: string, maxLength: 64, pattern: '^[A-Za-z0-9_-]*$', description: Your share in
            the shuffle.}
      additionalProperties: false
    RematchOfferedEvent:
      type: object
      description: A rematch was created.
      required: [id, game, at, type, seat, rematch]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: rematch_offered}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        rematch:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
    ReminderEvent:
      type: object
      description: It is still your turn, and most of its time is gone. Only you get this.
      required: [id, game, at, type, turn, deadline]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: reminder}
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        deadline:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    Replay:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Position'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Report:
      type: object
      description: What the site's operators have been told.
      required: [id, text, game, event, player_id, created_at]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        text:
          type: string
          examples: [Nice llama!]
        game:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        event:
          type: [string, 'null']
          examples: [text]
        player_id:
          type: [string, 'null']
          examples: [8c41d7e02b6f95a3c1e07d52]
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    ResumedEvent:
      type: object
      description: A game goes on after `paused`, `asleep` or `all_away`.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: resumed}
    Review:
      type: object
      description: A page of a list.
      required: [items, own_moves, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Decision'}
        own_moves:
          type: integer
          examples: [31]
          description: How many moves you made yourself, without orders or the stand-in.
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    RoundDecision:
      type: object
      description: A decision, and the round of the match in which it was taken.
      required: [turn, round, top_card, hand, played, expert, chance, cost, by, hand_points, draw_pile,
        seats, why, game, match_label]
      properties:
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        round:
          type: integer
          examples: [2]
        top_card: {$ref: '#/components/schemas/Card'}
        hand:
          type: array
          items: {$ref: '#/components/schemas/Card'}
        played: {$ref: '#/components/schemas/Action'}
        expert: {$ref: '#/components/schemas/Action'}
        chance:
          type: number
          examples: [0.46]
          description: Your chance of winning the game after the expert's action.
        cost:
          type: number
          examples: [0.04]
          description: How much less it was after yours.
        by: {$ref: '#/components/schemas/Actor'}
        hand_points:
          type: integer
          examples: [12]
        draw_pile:
          type: integer
          examples: [36]
        seats:
          type: array
          items: {$ref: '#/components/schemas/SeatThen'}
        why:
          type: string
          examples: ['Playing the 5 would have left your hand worth 6 points, and the 4 left it worth
              7 points.']
          description: What speaks for the expert's action, in your account's language.
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
    RoundEndedEvent:
      type: object
      description: A round was scored.
      required: [id, game, at, type, result]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: round_ended}
        result: {$ref: '#/components/schemas/RoundResult'}
    RoundResult:
      type: object
      description: A scored round.
      required: [round, went_out, seats]
      properties:
        round:
          type: integer
          examples: [2]
        went_out:
          type: [integer, 'null']
          examples: [0]
          description: Seats are numbered from 0.
        seats:
          type: array
          items: {$ref: '#/components/schemas/SeatResult'}
    RoundStartedEvent:
      type: object
      description: Cards were dealt.
      required: [id, game, at, type, round, top_card, to_move]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: round_started}
        round:
          type: integer
          examples: [2]
        top_card: {$ref: '#/components/schemas/Card'}
        to_move:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
    Scope:
      type: string
      enum: [read, play, account]
    Seat:
      type: object
      description: What everyone may know of a seat. `away_until` is the end of the player's holiday.
      required: [seat, cards, quit, points, chips, name, player_id, kind, level, program, child, state,
        declined, stand_in, wants_pause, bank_left, rating_change, newcomer, away_until]
      properties:
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        cards:
          type: integer
          examples: [4]
        quit:
          type: boolean
          examples: [false]
        points:
          type: integer
          examples: [12]
        chips: {$ref: '#/components/schemas/Chips'}
        name:
          type: [string, 'null']
          examples: [anna]
        player_id:
          type: [string, 'null']
          examples: [8c41d7e02b6f95a3c1e07d52]
        kind:
          type: string
          enum: [player, bot]
        level:
          anyOf:
          - {$ref: '#/components/schemas/Level'}
          - {type: 'null'}
        program:
          type: boolean
          examples: [false]
          description: The account says that a program plays it.
        child:
          type: boolean
          examples: [false]
          description: A child has no player's page, and only their guardian can seat them.
        state:
          type: string
          enum: [open, invited, joined, left]
        declined:
          type: boolean
          examples: [false]
          description: It is open, but only to whoever declined it or has the `invite_code`.
        stand_in:
          type: boolean
          examples: [false]
          description: The stand-in has this seat.
        wants_pause:
          type: boolean
          examples: [false]
        bank_left:
          type: integer
          examples: [172800]
          description: Spare seconds, as they stood when this turn began.
        rating_change:
          type: [integer, 'null']
          examples: [12]
          description: Null until a rated game has been rated.
        newcomer:
          type: boolean
          examples: [false]
          description: '`rating_change` is one of this player''s first ten, and so large.'
        away_until:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    SeatChangedEvent:
      type: object
      description: A player's name, `program` or holiday changed.
      required: [id, game, at, type, seat]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: seat_changed}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
    SeatResult:
      type: object
      description: A hand and its score.
      required: [seat, hand, change, points]
      properties:
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        hand:
          type: array
          items: {$ref: '#/components/schemas/Card'}
        change:
          type: integer
          examples: [1]
        points:
          type: integer
          examples: [12]
          description: The total after the round.
    SeatThen:
      type: object
      description: A seat as you saw it at a decision.
      required: [seat, cards, quit, points]
      properties:
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        cards:
          type: integer
          examples: [4]
        quit:
          type: boolean
          examples: [false]
        points:
          type: integer
          examples: [12]
          description: In a match, the match points from the rounds that had finished.
    SeatedGuest:
      type: object
      description: A new account with no password, its token, and its view of the table.
      required: [player, token, game]
      properties:
        player: {$ref: '#/components/schemas/Me'}
        token:
          type: string
          examples: [lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ]
          description: Shown only once.
        game: {$ref: '#/components/schemas/View'}
    Seen:
      type: object
      properties:
        seen: {type: string, description: The `seen` of the story that you read.}
      required: [seen]
      additionalProperties: false
    Settings:
      type: object
      properties:
        locale:
          type: string
          enum: [en, ca, de, es, ja]
          description: The language of mail and pages.
        timezone:
          type: string
          maxLength: 512
          description: 'An IANA name, such as `Europe/Madrid`, or an offset: `UTC+9`.'
          examples: [Europe/Madrid]
        program: {type: boolean, description: Whether a program plays this account. The table shows it.}
        name: {type: string, minLength: 1, maxLength: 32, pattern: '^[^@\ufe6b\uff20\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        email:
          type: [string, 'null']
          minLength: 3
          maxLength: 254
          format: email
          description: The old one gets mail until this is confirmed.
        password: {type: string, minLength: 8, maxLength: 128, description: A new password., pattern: '^[^\x00]*$'}
        current_password: {type: string, minLength: 1, maxLength: 512, description: Needed with `email`
            or `password`., pattern: '^[^\x00]*$'}
        mail:
          type: string
          enum: [every_turn, digest, none]
          description: A mail for every turn, a daily digest, or none.
        mail_talk:
          type: string
          enum: [ask, send, never]
          description: Whether words beside a mailed move go to the table.
        quiet_hours:
          anyOf:
          - {$ref: '#/components/schemas/QuietHours'}
          - {type: 'null'}
        holiday:
          anyOf:
          - {$ref: '#/components/schemas/Holiday'}
          - {type: 'null'}
        default_orders:
          description: With no `round`.
          anyOf:
          - {$ref: '#/components/schemas/OrdersInput'}
          - {type: 'null'}
      additionalProperties: false
    SignIn:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 512, description: The last part of the link in
            the mail., pattern: '^[^\x00]*$'}
        scopes:
          type: array
          minItems: 1
          maxItems: 10
          items:
            type: string
            enum: [read, play, account]
            description: A scope.
      required: [token]
      additionalProperties: false
    SignInLink:
      type: object
      description: A page that signs one browser in as the child.
      required: [url, expires_at]
      properties:
        url:
          type: string
          examples: ['https://example.org/hook']
        expires_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
    SignedUp:
      type: object
      description: A new account and its first token.
      required: [player, token]
      properties:
        player: {$ref: '#/components/schemas/Me'}
        token:
          type: string
          examples: [lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ]
          description: Shown only once.
    SiteInfo:
      type: object
      description: What the operator has chosen for this site.
      required: [version, sign_up, watching, min_turn_seconds, locales]
      properties:
        version:
          type: string
          examples: [1.2.0]
          description: Of lamapost.
        sign_up:
          type: string
          examples: [open]
          description: '`open`, or `invitation` if it takes a `welcome_token`.'
        watching:
          type: string
          examples: [players]
          description: '`players`, or `anyone` if public games need no token.'
        min_turn_seconds:
          type: integer
          examples: [60]
          description: The least `turn_seconds` of a game.
        locales:
          type: array
          description: The languages of mail and pages.
          items:
            type: string
            examples: [ca]
    StandInChangedEvent:
      type: object
      description: The stand-in took or gave back a seat.
      required: [id, game, at, type, seat, active]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: stand_in_changed}
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        active:
          type: boolean
          examples: [true]
    Standing:
      type: object
      description: A table scores the share of opponents beaten, a level one counting half. Someone who
        was asked and never answered scores nothing there, and counts as beaten. Rows go by the sum of
        the scores, then by most tables played, then by fewest points, and equal rows share a rank. Those
        with no table, and then those who are withdrawn, come last and cannot win.
      required: [rank, player_id, tables, score, points, withdrawn, missed, winner, name]
      properties:
        rank:
          type: integer
          examples: [1]
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
        tables:
          type: integer
          examples: [1]
          description: Finished tables.
        score:
          type: number
          examples: [0.833]
        points:
          type: integer
          examples: [12]
        withdrawn:
          type: boolean
          examples: [false]
          description: They left, or were removed, disabled or deleted.
        missed:
          type: integer
          examples: [0]
          description: Those of `tables` at which they never answered.
        winner:
          type: boolean
          examples: [false]
          description: False until the league has finished.
        name:
          type: string
          examples: [anna]
    Starting:
      type: object
      properties:
        bots: {type: boolean, description: 'With false, empty seats are dropped and not given to bots.'}
      additionalProperties: false
    Statistics:
      type: object
      description: Over finished games, where a match counts as one.
      required: [games, wins, rounds, went_out, points_a_round, against_bots, against_friends, ratings]
      properties:
        games:
          type: integer
          examples: [1]
        wins:
          type: integer
          examples: [1]
        rounds:
          type: integer
          examples: [1]
        went_out:
          type: integer
          examples: [0]
          description: In how many rounds they played their last card.
        points_a_round:
          type: [number, 'null']
          examples: [0.833]
          description: The mean worth of the hands that they were left with.
        against_bots:
          type: object
          description: By level.
          additionalProperties: {$ref: '#/components/schemas/HeadToHead'}
        against_friends:
          type: array
          items: {$ref: '#/components/schemas/Friend'}
        ratings:
          type: array
          description: Before each of their last 100 rated games, and then now.
          items:
            type: integer
            examples: [1]
    Story:
      type: object
      description: What is new to you at a table, and how it stands.
      required: [said, endings, for_you, lead, result, tally, seen]
      properties:
        said:
          type: array
          items: {$ref: '#/components/schemas/Event'}
        endings:
          type: array
          items: {$ref: '#/components/schemas/Ending'}
        for_you:
          type: [string, 'null']
          examples: [text]
        lead:
          type: [string, 'null']
          examples: [text]
        result:
          type: [string, 'null']
          examples: [text]
        tally: {$ref: '#/components/schemas/Tally'}
        seen:
          type: string
          examples: [text]
    Switch:
      type: object
      properties:
        active: {type: boolean}
      required: [active]
      additionalProperties: false
    Tally:
      type: object
      description: The finished games or matches among these people's rematches, and each seat's wins.
      required: [played, wins]
      properties:
        played:
          type: integer
          examples: [1]
        wins:
          type: array
          items:
            type: integer
            examples: [1]
    TestEvent:
      type: object
      description: You asked for a test.
      required: [id, game, at, type]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: [string, 'null']
          const: null
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: test}
    Tip:
      type: object
      description: The rule that your position brings up.
      required: [tip]
      properties:
        tip:
          type: [string, 'null']
          examples: [text]
    Token:
      type: object
      description: A token, without its secret.
      required: [id, label, scopes, created_at, expires_at, last_used_at, app_id]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        label:
          type: [string, 'null']
          examples: [my client]
        scopes:
          type: array
          items: {$ref: '#/components/schemas/Scope'}
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        expires_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        last_used_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        app_id:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
          description: The linked app that holds it, if one does.
    TokenList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Token'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    TurnAction:
      oneOf:
      - {$ref: '#/components/schemas/PlayTurn'}
      - {$ref: '#/components/schemas/DrawTurn'}
      - {$ref: '#/components/schemas/QuitTurn'}
      discriminator:
        propertyName: type
        mapping: {play: '#/components/schemas/PlayTurn', draw: '#/components/schemas/DrawTurn', quit: '#/components/schemas/QuitTurn'}
    Unsubscription:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 512, description: The last part of the link in
            the mail., pattern: '^[^\x00]*$'}
        only_game: {type: boolean, description: Stop only the mail of the game that this mail was about.}
      required: [token]
      additionalProperties: false
    View:
      type: object
      description: A game, as one reader may know it. `you` is null for a spectator. `deadline` is when
        the stand-in acts, and `history` is this round's. `hand_over_at` is when the others may hand the
        seat `to_move` to the stand-in, while a public game waits for its player's holiday.
      required: [ends_at, turn, round, to_move, draw_pile, history, rounds, you, winners, id, name, organiser,
        organiser_name, league, visibility, turn_seconds, bank_seconds, stand_in_level, rated, over_rating_limit,
        routine, live, daily, match, created_at, finished_at, status, paused, asleep, all_away, deadline,
        hand_over_at, top_card, first_card, seats, commitment, rematch]
      properties:
        ends_at:
          type: [integer, 'null']
          examples: [1]
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        round:
          type: integer
          examples: [2]
          description: 0 before the first deal.
        to_move:
          type: [integer, 'null']
          examples: [0]
          description: Seats are numbered from 0.
        draw_pile:
          type: integer
          examples: [36]
        history:
          type: array
          items: {$ref: '#/components/schemas/Move'}
        rounds:
          type: array
          items: {$ref: '#/components/schemas/RoundResult'}
        you:
          anyOf:
          - {$ref: '#/components/schemas/You'}
          - {type: 'null'}
        winners:
          type: array
          description: Seats are numbered from 0.
          items:
            type: integer
            examples: [0]
        invite_code:
          type: string
          examples: [c3d1a07be95f42680d1b9e57]
          description: Only in the creator's view.
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        name:
          type: string
          examples: [Friday llamas]
        organiser:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: The id of the player who made the game.
        organiser_name:
          type: string
          examples: [anna]
        league:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        visibility:
          type: string
          enum: [private, public]
        turn_seconds:
          type: integer
          examples: [86400]
        bank_seconds:
          type: integer
          examples: [172800]
        stand_in_level: {$ref: '#/components/schemas/Level'}
        rated:
          type: boolean
          examples: [false]
        over_rating_limit:
          type: boolean
          examples: [false]
          description: Unrated, because two of its players started five rated games that week.
        routine:
          type: boolean
          examples: [false]
          description: Routine orders are armed at the start.
        live:
          type: boolean
          examples: [false]
          description: Everyone is at the table now. Only its organiser starts it.
        daily:
          type: [string, 'null']
          examples: ['2027-01-04']
          description: The date of the daily deal that this is a round of.
        match:
          anyOf:
          - {$ref: '#/components/schemas/PlaceInMatch'}
          - {type: 'null'}
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        finished_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        status:
          type: string
          enum: [waiting, active, finished, cancelled]
        paused:
          type: boolean
          examples: [false]
        asleep:
          type: boolean
          examples: [false]
          description: Every person has lost their seat by missing turns.
        all_away:
          type: boolean
          examples: [false]
          description: The game waits for the first person to come back from a holiday.
        deadline:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        hand_over_at:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        top_card:
          anyOf:
          - {$ref: '#/components/schemas/Card'}
          - {type: 'null'}
        first_card:
          anyOf:
          - {$ref: '#/components/schemas/Card'}
          - {type: 'null'}
        seats:
          type: array
          items: {$ref: '#/components/schemas/Seat'}
        commitment:
          type: string
          examples: [9f869f869f869f869f869f869f869f869f869f869f869f869f869f869f869f86]
          description: The SHA-256 of the secret behind the deal.
        rematch:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
    ViewList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/View'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Webhook:
      type: object
      description: A webhook. With null `events` it gets all.
      required: [id, url, format, events, active, created_at, failing_since, token_id]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        url:
          type: string
          examples: ['https://example.org/hook']
        format: {$ref: '#/components/schemas/WebhookFormat'}
        events:
          type: [array, 'null']
          items:
            type: string
            examples: [your_turn]
        active:
          type: boolean
          examples: [true]
        created_at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        failing_since:
          type: [string, 'null']
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        token_id:
          type: [string, 'null']
          examples: [5f2b7c0e9a41d3b68c07e1f4]
          description: The token with which it ends, if any.
    WebhookChanges:
      type: object
      properties:
        url: {type: string, minLength: 1, maxLength: 2000, description: 'HTTPS and public, unless the
            site allows a private network.', pattern: '^[^\t\n\r\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
        format:
          type: string
          enum: [json, discord, slack, ntfy]
          description: The event as `json`, the default, or a message for people to read.
        events:
          type: [array, 'null']
          minItems: 1
          maxItems: 100
          description: By default all for `json`, and otherwise your_turn, reminder, invited, game_finished,
            message.
          items:
            type: string
            enum: [action, your_turn, reminder, game_created, invited, joined, declined, game_started,
              game_cancelled, round_started, round_ended, game_finished, match_finished, stand_in_changed,
              left, seat_changed, deadline_changed, pause_asked, paused, asleep, all_away, resumed, message,
              message_deleted, rated, rematch_offered]
            description: A type of event.
        active: {type: boolean}
      additionalProperties: false
    WebhookEvent:
      oneOf:
      - {$ref: '#/components/schemas/TestEvent'}
      - {$ref: '#/components/schemas/ActionEvent'}
      - {$ref: '#/components/schemas/YourTurnEvent'}
      - {$ref: '#/components/schemas/ReminderEvent'}
      - {$ref: '#/components/schemas/GameCreatedEvent'}
      - {$ref: '#/components/schemas/InvitedEvent'}
      - {$ref: '#/components/schemas/JoinedEvent'}
      - {$ref: '#/components/schemas/DeclinedEvent'}
      - {$ref: '#/components/schemas/GameStartedEvent'}
      - {$ref: '#/components/schemas/GameCancelledEvent'}
      - {$ref: '#/components/schemas/RoundStartedEvent'}
      - {$ref: '#/components/schemas/RoundEndedEvent'}
      - {$ref: '#/components/schemas/GameFinishedEvent'}
      - {$ref: '#/components/schemas/MatchFinishedEvent'}
      - {$ref: '#/components/schemas/StandInChangedEvent'}
      - {$ref: '#/components/schemas/LeftEvent'}
      - {$ref: '#/components/schemas/SeatChangedEvent'}
      - {$ref: '#/components/schemas/DeadlineChangedEvent'}
      - {$ref: '#/components/schemas/PauseAskedEvent'}
      - {$ref: '#/components/schemas/PausedEvent'}
      - {$ref: '#/components/schemas/AsleepEvent'}
      - {$ref: '#/components/schemas/AllAwayEvent'}
      - {$ref: '#/components/schemas/ResumedEvent'}
      - {$ref: '#/components/schemas/MessageEvent'}
      - {$ref: '#/components/schemas/MessageDeletedEvent'}
      - {$ref: '#/components/schemas/RatedEvent'}
      - {$ref: '#/components/schemas/RematchOfferedEvent'}
      - title: UnknownWebhookEvent
        allOf:
        - {$ref: '#/components/schemas/OtherEvent'}
        properties:
          type:
            type: string
            not:
              enum: [test, action, your_turn, reminder, game_created, invited, joined, declined, game_started,
                game_cancelled, round_started, round_ended, game_finished, match_finished, stand_in_changed,
                left, seat_changed, deadline_changed, pause_asked, paused, asleep, all_away, resumed,
                message, message_deleted, rated, rematch_offered]
      discriminator:
        propertyName: type
        mapping: {test: '#/components/schemas/TestEvent', action: '#/components/schemas/ActionEvent',
          your_turn: '#/components/schemas/YourTurnEvent', reminder: '#/components/schemas/ReminderEvent',
          game_created: '#/components/schemas/GameCreatedEvent', invited: '#/components/schemas/InvitedEvent',
          joined: '#/components/schemas/JoinedEvent', declined: '#/components/schemas/DeclinedEvent',
          game_started: '#/components/schemas/GameStartedEvent', game_cancelled: '#/components/schemas/GameCancelledEvent',
          round_started: '#/components/schemas/RoundStartedEvent', round_ended: '#/components/schemas/RoundEndedEvent',
          game_finished: '#/components/schemas/GameFinishedEvent', match_finished: '#/components/schemas/MatchFinishedEvent',
          stand_in_changed: '#/components/schemas/StandInChangedEvent', left: '#/components/schemas/LeftEvent',
          seat_changed: '#/components/schemas/SeatChangedEvent', deadline_changed: '#/components/schemas/DeadlineChangedEvent',
          pause_asked: '#/components/schemas/PauseAskedEvent', paused: '#/components/schemas/PausedEvent',
          asleep: '#/components/schemas/AsleepEvent', all_away: '#/components/schemas/AllAwayEvent', resumed: '#/components/schemas/ResumedEvent',
          message: '#/components/schemas/MessageEvent', message_deleted: '#/components/schemas/MessageDeletedEvent',
          rated: '#/components/schemas/RatedEvent', rematch_offered: '#/components/schemas/RematchOfferedEvent'}
    WebhookFormat:
      type: string
      enum: [json, discord, slack, ntfy]
    WebhookList:
      type: object
      description: A page of a list.
      required: [items, next]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Webhook'}
        next:
          type: [string, 'null']
          examples: ['50']
          description: Pass it as `after` for the next page.
    Words:
      type: object
      properties:
        text: {type: string, minLength: 1, maxLength: 2000, pattern: '^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]*$'}
      required: [text]
      additionalProperties: false
    You:
      type: object
      description: What only you may know. `legal_actions` is empty unless it is your turn.
      required: [seat, hand, hand_points, legal_actions]
      properties:
        seat:
          type: integer
          examples: [0]
          description: Seats are numbered from 0.
        hand:
          type: array
          items: {$ref: '#/components/schemas/Card'}
        hand_points:
          type: integer
          examples: [12]
        legal_actions:
          type: array
          items: {$ref: '#/components/schemas/Action'}
    YourTurnEvent:
      type: object
      description: It is your turn. Only you get this.
      required: [id, game, at, type, turn, deadline]
      properties:
        id:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4-42]
        game:
          type: string
          examples: [5f2b7c0e9a41d3b68c07e1f4]
        at:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        game_name:
          type: string
          examples: [Friday llamas]
        match_label:
          type: string
          examples: [A]
          description: Only if the game is a round of a match.
        name:
          type: [string, 'null']
          examples: [anna]
          description: Who has the event's seat, or said the message.
        player_id:
          type: string
          examples: [8c41d7e02b6f95a3c1e07d52]
          description: Who said a `message`, or offered a rematch.
        inviter:
          type: string
          examples: [hide]
          description: Only in `invited`.
        winner_names:
          type: array
          description: Only with `winners`.
          items:
            type: string
            examples: [anna]
        owner: {$ref: '#/components/schemas/Owner'}
        type: {type: string, const: your_turn}
        turn:
          type: integer
          examples: [17]
          description: Actions are counted from 1 across the whole game.
        deadline:
          type: string
          examples: ['2027-01-08T19:04:00Z']
          format: date-time
        match:
          anyOf:
          - {$ref: '#/components/schemas/PlaceInMatch'}
          - {type: 'null'}
  headers:
    ETag:
      description: Changes when your view does.
      schema: {type: string}
    Idempotent-Replayed:
      description: '`true` when this request had been carried out before.'
      schema: {type: string}
    Retry-After:
      description: Seconds to wait.
      schema: {type: string}
    RateLimit-Limit:
      description: Requests that this token may make in a minute.
      schema: {type: string}
    RateLimit-Remaining:
      description: How many of them are left.
      schema: {type: string}
    RateLimit-Reset:
      description: Seconds until the count starts again.
      schema: {type: string}
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  examples:
    Announcement:
      value: {id: 5f2b7c0e9a41d3b68c07e1f4, text: Nice llama!, created_at: '2027-01-02T09:00:00Z'}
    AnnouncementList:
      value:
        items:
        - {id: 5f2b7c0e9a41d3b68c07e1f4, text: Nice llama!, created_at: '2027-01-02T09:00:00Z'}
        next: '50'
    AppList:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          name: Llama chat
          scopes: [read]
          created_at: '2027-01-02T09:00:00Z'
          last_used_at: '2027-01-08T19:04:00Z'
        next: '50'
    CancelledView:
      value:
        ends_at: 40
        turn: 1
        round: 0
        to_move: null
        draw_pile: 0
        history: []
        rounds: []
        you:
          seat: 0
          hand: []
          hand_points: 0
          legal_actions: []
        winners: []
        id: 5f2b7c0e9a41d3b68c07e1f4
        name: Friday llamas
        organiser: 8c41d7e02b6f95a3c1e07d52
        organiser_name: anna
        league: null
        visibility: private
        turn_seconds: 86400
        bank_seconds: 172800
        stand_in_level: steady
        rated: false
        over_rating_limit: false
        routine: false
        live: false
        daily: '2027-01-04'
        match: null
        created_at: '2027-01-02T09:00:00Z'
        finished_at: null
        status: cancelled
        paused: false
        asleep: false
        all_away: false
        deadline: null
        hand_over_at: '2027-01-08T19:04:00Z'
        top_card: null
        first_card: null
        seats:
        - seat: 0
          cards: 0
          quit: false
          points: 0
          chips: {black: 0, white: 0}
          name: anna
          player_id: 8c41d7e02b6f95a3c1e07d52
          kind: player
          level: null
          program: false
          child: false
          state: joined
          declined: false
          stand_in: false
          wants_pause: false
          bank_left: 172800
          rating_change: null
          newcomer: false
          away_until: null
        - seat: 1
          cards: 0
          quit: false
          points: 0
          chips: {black: 0, white: 0}
          name: null
          player_id: null
          kind: player
          level: null
          program: false
          child: false
          state: open
          declined: false
          stand_in: false
          wants_pause: false
          bank_left: 172800
          rating_change: null
          newcomer: false
          away_until: null
        commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
        rematch: null
    Child:
      value: {id: 5d02c7a91be4f38a6c01d97e, name: Mia, locale: en}
    ChildList:
      value:
        items:
        - {id: 5d02c7a91be4f38a6c01d97e, name: Mia, locale: en}
        next: '50'
    Confirmed:
      value: {email: anna@example.org, email_confirmed: true}
    Daily:
      value:
        date: '2027-01-04'
        players: 1
        median: 0.833
        expert: 1
        you: 1
        spread:
        - {points: 12, players: 1}
        streak: 1
        share: text
        match: 5f2b7c0e9a41d3b68c07e1f4
        playing: false
    Delivery:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4
        event: {id: 5f2b7c0e9a41d3b68c07e1f4-42, game: null, at: '2027-01-08T19:04:00Z', type: test}
        status: delivered
        attempts: 1
        response_status: 204
        error: null
        created_at: '2027-01-08T19:04:00Z'
        attempted_at: '2027-01-08T19:04:00Z'
        next_attempt_at: null
    DeliveryList:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          event: {id: 5f2b7c0e9a41d3b68c07e1f4-42, game: null, at: '2027-01-08T19:04:00Z', type: test}
          status: delivered
          attempts: 1
          response_status: 204
          error: null
          created_at: '2027-01-08T19:04:00Z'
          attempted_at: '2027-01-08T19:04:00Z'
          next_attempt_at: null
        next: '50'
    EventList:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4-42
          game: 5f2b7c0e9a41d3b68c07e1f4
          at: '2027-01-08T19:04:00Z'
          type: action
          action: {turn: 7, seat: 1, type: play, card: '4', by: player}
        next: '50'
    Export:
      value:
        player:
          id: 8c41d7e02b6f95a3c1e07d52
          name: anna
          locale: ca
          timezone: Europe/Madrid
          mail: every_turn
          mail_talk: ask
          quiet_hours: null
          default_orders: null
          program: false
          operator: false
          email: anna@example.org
          email_confirmed: true
          email_bounced: false
          mail_failure: {cause: dead, since: '2027-01-08T19:04:00Z'}
          push_ended_at: '2027-01-08T19:04:00Z'
          addresses:
          - {email: anna@example.org, main: true, confirmed: true, bounced: false}
          has_password: true
          holiday: null
          holiday_seconds_left: 2592000
          invitations_held: 0
          child: false
          rights: [organise, join, play_on, browse, account, programs, children]
          created_at: '2027-01-02T09:00:00Z'
        rating: {id: 8c41d7e02b6f95a3c1e07d52, name: anna, program: false, rating: 1184, rated_games: 12}
        tokens:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          label: my client
          scopes: [read]
          created_at: '2027-01-02T09:00:00Z'
          expires_at: null
          last_used_at: '2027-01-08T19:04:00Z'
          app_id: null
        webhooks:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          url: https://example.org/hook
          format: json
          events: [your_turn]
        push_subscriptions:
        - {id: 5f2b7c0e9a41d3b68c07e1f4, endpoint: 'https://push.example.org/send/f3K9xQ', label: 'Firefox,
            Android', created_at: '2027-01-02T09:00:00Z', attempted_at: '2027-01-08T19:04:00Z', error: The
            receiver answered 500.}
        reports:
        - {id: 5f2b7c0e9a41d3b68c07e1f4, text: Nice llama!, game: 5f2b7c0e9a41d3b68c07e1f4, event: text,
          player_id: 8c41d7e02b6f95a3c1e07d52, created_at: '2027-01-02T09:00:00Z'}
        blocked: []
        games:
        - view:
            ends_at: 40
            turn: 8
            round: 2
            to_move: 0
            draw_pile: 43
            history:
            - {turn: 6, seat: 0, type: play, card: '4', by: player}
            - {turn: 7, seat: 1, type: play, card: '4', by: player}
            rounds:
            - round: 1
              went_out: null
              seats:
              - seat: 0
                hand: ['1', '2', '3', '6', '6', llama]
                change: 22
                points: 22
              - seat: 1
                hand: ['1', '2', '3', llama, llama]
                change: 16
                points: 16
            you:
              seat: 0
              hand: ['1', '5', '5', '6', llama]
              hand_points: 22
              legal_actions:
              - {type: play, card: '5'}
              - {type: draw}
              - {type: quit}
            winners: []
            id: 5f2b7c0e9a41d3b68c07e1f4
            name: Friday llamas
            organiser: 8c41d7e02b6f95a3c1e07d52
            organiser_name: anna
            league: null
            visibility: private
            turn_seconds: 86400
            bank_seconds: 172800
            stand_in_level: steady
            rated: false
            over_rating_limit: false
            routine: false
            live: false
            daily: '2027-01-04'
            match: null
            created_at: '2027-01-02T09:00:00Z'
            finished_at: null
            status: active
            paused: false
            asleep: false
            all_away: false
            deadline: '2027-01-08T19:04:00Z'
            hand_over_at: '2027-01-08T19:04:00Z'
            top_card: '4'
            first_card: '3'
            seats:
            - seat: 0
              cards: 5
              quit: false
              points: 22
              chips: {black: 2, white: 2}
              name: anna
              player_id: 8c41d7e02b6f95a3c1e07d52
              kind: player
              level: null
              program: false
              child: false
              state: joined
              declined: false
              stand_in: false
              wants_pause: false
              bank_left: 172800
              rating_change: null
              newcomer: false
              away_until: null
            - seat: 1
              cards: 5
              quit: false
              points: 16
              chips: {black: 1, white: 6}
              name: hide
              player_id: e97a03c5d18b42f6a0c93b7e
              kind: player
              level: null
              program: false
              child: false
              state: joined
              declined: false
              stand_in: false
              wants_pause: false
              bank_left: 172800
              rating_change: null
              newcomer: false
              away_until: null
            commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
            rematch: null
          orders: null
          events:
          - id: 5f2b7c0e9a41d3b68c07e1f4-42
            game: 5f2b7c0e9a41d3b68c07e1f4
            at: '2027-01-08T19:04:00Z'
            type: action
            action: {turn: 7, seat: 1, type: play, card: '4', by: player}
          record: null
        matches: []
        statistics:
          games: 1
          wins: 1
          rounds: 1
          went_out: 0
          points_a_round: 0.833
          against_bots: {}
          against_friends:
          - {games: 1, wins: 1, their_wins: 1, player_id: 8c41d7e02b6f95a3c1e07d52, name: anna}
          ratings: [1]
        daily_deals:
        - {date: '2027-01-04', game: 5f2b7c0e9a41d3b68c07e1f4, points: 12}
        leagues:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          name: Winter league
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          visibility: public
          table_size: 4
          stages: 4
          stage_days: 21
          game: {visibility: public, turn_seconds: 86400, routine: true, rounds_at_once: 5}
          created_at: '2027-01-02T09:00:00Z'
          status: active
          stage: 2
          stage_ends_at: '2027-01-08T19:04:00Z'
          next_stage_at: '2027-01-08T19:04:00Z'
          next_season: text
          you: 5f2b7c0e9a41d3b68c07e1f4
          members:
          - {id: 5f2b7c0e9a41d3b68c07e1f4, name: anna, player_id: 8c41d7e02b6f95a3c1e07d52, state: joined,
            hidden: false}
          tables:
          - stage: 1
            game: 5f2b7c0e9a41d3b68c07e1f4
            match: 5f2b7c0e9a41d3b68c07e1f4
            status: finished
            players: [8c41d7e02b6f95a3c1e07d52]
            points: [12]
            scores: [0.833]
            absent: [8c41d7e02b6f95a3c1e07d52]
          standings:
          - {rank: 1, player_id: 8c41d7e02b6f95a3c1e07d52, tables: 1, score: 0.833, points: 12, withdrawn: false,
            missed: 0, winner: false, name: anna}
        children: []
    GameMail:
      value: {mail: every_turn}
    Hint:
      value:
        action: {type: play, card: '1'}
        why: Playing the 5 would have left your hand worth 6 points, and the 4 left it worth 7 points.
    Interpretation:
      value:
        action: {type: play, card: '1'}
        sure: false
        other_games: [text]
    Invitation:
      value:
        game:
          ends_at: 40
          turn: 1
          round: 0
          to_move: null
          draw_pile: 0
          history: []
          rounds: []
          you: null
          winners: []
          id: 5f2b7c0e9a41d3b68c07e1f4
          name: Friday llamas
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          league: null
          visibility: private
          turn_seconds: 86400
          bank_seconds: 172800
          stand_in_level: steady
          rated: false
          over_rating_limit: false
          routine: false
          live: false
          daily: '2027-01-04'
          match: null
          created_at: '2027-01-02T09:00:00Z'
          finished_at: null
          status: waiting
          paused: false
          asleep: false
          all_away: false
          deadline: null
          hand_over_at: '2027-01-08T19:04:00Z'
          top_card: null
          first_card: null
          seats:
          - seat: 0
            cards: 0
            quit: false
            points: 0
            chips: {black: 0, white: 0}
            name: anna
            player_id: 8c41d7e02b6f95a3c1e07d52
            kind: player
            level: null
            program: false
            child: false
            state: joined
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          - seat: 1
            cards: 0
            quit: false
            points: 0
            chips: {black: 0, white: 0}
            name: null
            player_id: null
            kind: player
            level: null
            program: false
            child: false
            state: open
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
          rematch: null
        seat: 1
    Leaderboard:
      value:
        items:
        - {rank: 1, id: 8c41d7e02b6f95a3c1e07d52, name: anna, program: false, rating: 1184, rated_games: 12}
        next: '50'
    League:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4
        name: Winter league
        organiser: 8c41d7e02b6f95a3c1e07d52
        organiser_name: anna
        visibility: public
        table_size: 4
        stages: 4
        stage_days: 21
        game: {visibility: public, turn_seconds: 86400, routine: true, rounds_at_once: 5}
        created_at: '2027-01-02T09:00:00Z'
        status: active
        stage: 2
        stage_ends_at: '2027-01-08T19:04:00Z'
        next_stage_at: '2027-01-08T19:04:00Z'
        next_season: text
        you: 5f2b7c0e9a41d3b68c07e1f4
        members:
        - {id: 5f2b7c0e9a41d3b68c07e1f4, name: anna, player_id: 8c41d7e02b6f95a3c1e07d52, state: joined,
          hidden: false}
        tables:
        - stage: 1
          game: 5f2b7c0e9a41d3b68c07e1f4
          match: 5f2b7c0e9a41d3b68c07e1f4
          status: finished
          players: [8c41d7e02b6f95a3c1e07d52]
          points: [12]
          scores: [0.833]
          absent: [8c41d7e02b6f95a3c1e07d52]
        standings:
        - {rank: 1, player_id: 8c41d7e02b6f95a3c1e07d52, tables: 1, score: 0.833, points: 12, withdrawn: false,
          missed: 0, winner: false, name: anna}
    LeagueInvitation:
      value:
        league:
          id: 5f2b7c0e9a41d3b68c07e1f4
          name: Winter league
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          visibility: public
          table_size: 4
          stages: 4
          stage_days: 21
          game: {visibility: public, turn_seconds: 86400, routine: true, rounds_at_once: 5}
          created_at: '2027-01-02T09:00:00Z'
          status: active
          stage: 2
          stage_ends_at: '2027-01-08T19:04:00Z'
          next_stage_at: '2027-01-08T19:04:00Z'
          next_season: text
          you: 5f2b7c0e9a41d3b68c07e1f4
          members:
          - {id: 5f2b7c0e9a41d3b68c07e1f4, name: anna, player_id: 8c41d7e02b6f95a3c1e07d52, state: joined,
            hidden: false}
          tables:
          - stage: 1
            game: 5f2b7c0e9a41d3b68c07e1f4
            match: 5f2b7c0e9a41d3b68c07e1f4
            status: finished
            players: [8c41d7e02b6f95a3c1e07d52]
            points: [12]
            scores: [0.833]
            absent: [8c41d7e02b6f95a3c1e07d52]
          standings:
          - {rank: 1, player_id: 8c41d7e02b6f95a3c1e07d52, tables: 1, score: 0.833, points: 12, withdrawn: false,
            missed: 0, winner: false, name: anna}
        member: {id: 5f2b7c0e9a41d3b68c07e1f4, name: anna, player_id: 8c41d7e02b6f95a3c1e07d52, state: joined,
          hidden: false}
    LeagueList:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          name: Winter league
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          visibility: public
          table_size: 4
          stages: 4
          stage_days: 21
          game: {visibility: public, turn_seconds: 86400, routine: true, rounds_at_once: 5}
          created_at: '2027-01-02T09:00:00Z'
          status: active
          stage: 2
          stage_ends_at: '2027-01-08T19:04:00Z'
          next_stage_at: '2027-01-08T19:04:00Z'
          next_season: text
          you: 5f2b7c0e9a41d3b68c07e1f4
          members:
          - {id: 5f2b7c0e9a41d3b68c07e1f4, name: anna, player_id: 8c41d7e02b6f95a3c1e07d52, state: joined,
            hidden: false}
          tables:
          - stage: 1
            game: 5f2b7c0e9a41d3b68c07e1f4
            match: 5f2b7c0e9a41d3b68c07e1f4
            status: finished
            players: [8c41d7e02b6f95a3c1e07d52]
            points: [12]
            scores: [0.833]
            absent: [8c41d7e02b6f95a3c1e07d52]
          standings:
          - {rank: 1, player_id: 8c41d7e02b6f95a3c1e07d52, tables: 1, score: 0.833, points: 12, withdrawn: false,
            missed: 0, winner: false, name: anna}
        next: '50'
    MadePushSubscription:
      value: {id: 5f2b7c0e9a41d3b68c07e1f4}
    MadeToken:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4
        label: my client
        scopes: [play]
        created_at: '2027-01-02T09:00:00Z'
        expires_at: null
        last_used_at: null
        app_id: null
        token: lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ
    MadeWebhook:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4
        url: https://example.org/hook
        format: json
        events: [your_turn]
        active: true
        created_at: '2027-01-02T09:00:00Z'
        failing_since: null
        token_id: null
        secret: whsec_bGFtYXBvc3QgbGFtYXBvc3QgbGFtYXBvc3QgZXhhbXA=
    Match:
      value:
        id: 0b7e4d1c92a6f35d80c1e7a4
        name: Friday llamas
        status: waiting
        commitments: [630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd, 9f869f869f869f869f869f869f869f869f869f869f869f869f869f869f869f86]
        games:
        - ends_at: 40
          turn: 1
          round: 0
          to_move: null
          draw_pile: 0
          history: []
          rounds: []
          you:
            seat: 0
            hand: []
            hand_points: 0
            legal_actions: []
          winners: []
          id: 5f2b7c0e9a41d3b68c07e1f4
          name: Friday llamas
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          league: null
          visibility: private
          turn_seconds: 86400
          bank_seconds: 172800
          stand_in_level: steady
          rated: false
          over_rating_limit: false
          routine: false
          live: false
          daily: '2027-01-04'
          match: {id: 0b7e4d1c92a6f35d80c1e7a4, label: A, size: 2}
          created_at: '2027-01-02T09:00:00Z'
          finished_at: null
          status: waiting
          paused: false
          asleep: false
          all_away: false
          deadline: null
          hand_over_at: '2027-01-08T19:04:00Z'
          top_card: null
          first_card: null
          seats:
          - seat: 0
            cards: 0
            quit: false
            points: 0
            chips: {black: 0, white: 0}
            name: anna
            player_id: 8c41d7e02b6f95a3c1e07d52
            kind: player
            level: null
            program: false
            child: false
            state: joined
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          - seat: 1
            cards: 0
            quit: false
            points: 0
            chips: {black: 0, white: 0}
            name: null
            player_id: null
            kind: player
            level: null
            program: false
            child: false
            state: open
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
          rematch: null
        points: [0, 0]
        winners: []
    MatchList:
      value:
        items:
        - id: 0b7e4d1c92a6f35d80c1e7a4
          name: Friday llamas
          status: waiting
          commitments: [630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd, 9f869f869f869f869f869f869f869f869f869f869f869f869f869f869f869f86]
          games:
          - ends_at: 40
            turn: 1
            round: 0
            to_move: null
            draw_pile: 0
            history: []
            rounds: []
            you:
              seat: 0
              hand: []
              hand_points: 0
              legal_actions: []
            winners: []
            id: 5f2b7c0e9a41d3b68c07e1f4
            name: Friday llamas
            organiser: 8c41d7e02b6f95a3c1e07d52
            organiser_name: anna
            league: null
            visibility: private
            turn_seconds: 86400
            bank_seconds: 172800
            stand_in_level: steady
            rated: false
            over_rating_limit: false
            routine: false
            live: false
            daily: '2027-01-04'
            match: {id: 0b7e4d1c92a6f35d80c1e7a4, label: A, size: 2}
            created_at: '2027-01-02T09:00:00Z'
            finished_at: null
            status: waiting
            paused: false
            asleep: false
            all_away: false
            deadline: null
            hand_over_at: '2027-01-08T19:04:00Z'
            top_card: null
            first_card: null
            seats:
            - seat: 0
              cards: 0
              quit: false
              points: 0
              chips: {black: 0, white: 0}
              name: anna
              player_id: 8c41d7e02b6f95a3c1e07d52
              kind: player
              level: null
              program: false
              child: false
              state: joined
              declined: false
              stand_in: false
              wants_pause: false
              bank_left: 172800
              rating_change: null
              newcomer: false
              away_until: null
            - seat: 1
              cards: 0
              quit: false
              points: 0
              chips: {black: 0, white: 0}
              name: null
              player_id: null
              kind: player
              level: null
              program: false
              child: false
              state: open
              declined: false
              stand_in: false
              wants_pause: false
              bank_left: 172800
              rating_change: null
              newcomer: false
              away_until: null
            commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
            rematch: null
          points: [0, 0]
          winners: []
        next: '50'
    MatchRecord:
      value:
        rounds:
        - format: 1
          rules: one_round
          ends_at: null
          seats:
          - {name: anna}
          - {name: hide}
          first_seat: 0
          fairness:
            commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
            secret: 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
            entropy: ['', k3J]
          rounds:
          - deck: ['2', '3', llama, '6', '1', '6', '3', '4', '2', '1', llama, llama, '4', '4', '6', '6',
              llama, '5', '4', llama, '3', '5', '2', '5', '1', '5', '5', '5', '2', '1', llama, '1', '2',
              llama, '4', '4', '4', '3', '1', '6', '3', '5', '3', '2', '6', '6', '3', '2', llama, '1',
              '6', '3', '4', '1', '2', '5']
            actions:
            - {seat: 0, type: draw, by: player}
            - {seat: 1, type: play, card: '4', by: player}
            - {seat: 0, type: play, card: '4', by: player}
            - {seat: 1, type: quit, by: player}
            - {seat: 0, type: quit, by: player}
            points: [22, 16]
          winners: [1]
        points: [22, 16]
        winners: [1]
    MatchReview:
      value:
        items:
        - turn: 17
          round: 2
          top_card: '1'
          hand: ['1']
          played: {type: play, card: '1'}
          expert: {type: play, card: '1'}
          chance: 0.46
          cost: 0.04
          by: player
          hand_points: 12
          draw_pile: 36
          seats:
          - {seat: 0, cards: 4, quit: false, points: 12}
          why: Playing the 5 would have left your hand worth 6 points, and the 4 left it worth 7 points.
          game: 5f2b7c0e9a41d3b68c07e1f4
          match_label: A
        own_moves: 31
        next: '50'
    Me:
      value:
        id: 8c41d7e02b6f95a3c1e07d52
        name: anna
        locale: ca
        timezone: Europe/Madrid
        mail: every_turn
        mail_talk: ask
        quiet_hours: null
        default_orders: null
        program: false
        operator: false
        email: anna@example.org
        email_confirmed: true
        email_bounced: false
        mail_failure: {cause: dead, since: '2027-01-08T19:04:00Z'}
        push_ended_at: '2027-01-08T19:04:00Z'
        addresses:
        - {email: anna@example.org, main: true, confirmed: true, bounced: false}
        has_password: true
        holiday: null
        holiday_seconds_left: 2592000
        invitations_held: 0
        child: false
        rights: [organise, join, play_on, browse, account, programs, children]
        created_at: '2027-01-02T09:00:00Z'
    MemberList:
      value:
        items:
        - {id: 5f2b7c0e9a41d3b68c07e1f4, name: anna, player_id: 8c41d7e02b6f95a3c1e07d52, state: joined,
          hidden: false, unreachable: false, held: false, email: anna@example.org, invited_as: text}
        next: '50'
    MessageEvent:
      value: {id: 5f2b7c0e9a41d3b68c07e1f4-42, game: 5f2b7c0e9a41d3b68c07e1f4, at: '2027-01-08T19:04:00Z',
        type: message, seat: 0, text: Nice llama!}
    MessageList:
      value:
        items:
        - {id: 5f2b7c0e9a41d3b68c07e1f4-42, game: 5f2b7c0e9a41d3b68c07e1f4, at: '2027-01-08T19:04:00Z',
          type: message, seat: 0, text: Nice llama!}
        next: '50'
    OfferList:
      value:
        items:
        - {unreachable: false, held: false, seat: 0, state: joined, name: anna, email: anna@example.org}
        next: '50'
    Orders:
      value:
        'on':
          '6': {type: draw}
        play: same_first
        quit_at: 4
        stuck: draw
        until: round
        draw_above: 9
    OwnSeat:
      value:
        orders_stopped: choice
        stand_in: missed
        lapsed_orders:
          'on':
            '6': {type: draw}
          play: same_first
          quit_at: 4
          stuck: draw
          until: round
          draw_above: 9
        missed_at: '2027-01-08T19:04:00Z'
        holiday_overruled: false
    Player:
      value: {id: 8c41d7e02b6f95a3c1e07d52, name: anna, program: false, rating: 1184, rated_games: 12}
    PlayerList:
      value:
        items:
        - {id: 8c41d7e02b6f95a3c1e07d52, name: anna, program: false, rating: 1184, rated_games: 12}
        next: '50'
    PushKey:
      value: {public_key: BED3sf3t1y-fXtuTnEhKrs1bv8BE06Xs4oPxpz5eV3W0uXxiz5kS7SZo7b7NHHKgQlv7zCx2W5SeGrD8Ajd1VuM}
    PushSubscriptionList:
      value:
        items:
        - {id: 5f2b7c0e9a41d3b68c07e1f4, endpoint: 'https://push.example.org/send/f3K9xQ', label: 'Firefox,
            Android', created_at: '2027-01-02T09:00:00Z', attempted_at: '2027-01-08T19:04:00Z', error: The
            receiver answered 500.}
        next: '50'
    QuestionAhead:
      value:
        question:
          id: 5f2b7c0e9a41d3b68c07e1f4
          top_card: '1'
          choices:
          - {type: play, card: '1'}
          answer: {type: play, card: '1'}
    RecentEvents:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4-42
          game: 5f2b7c0e9a41d3b68c07e1f4
          at: '2027-01-08T19:04:00Z'
          type: action
          action: {turn: 7, seat: 1, type: play, card: '4', by: player}
        next: null
    Record:
      value:
        format: 1
        rules: classic
        ends_at: 40
        seats:
        - {name: anna}
        - {name: hide}
        first_seat: 0
        fairness:
          commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
          secret: 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
          entropy: ['', k3J]
        rounds:
        - deck: ['2', '3', llama, '6', '1', '6', '3', '4', '2', '1', llama, llama, '4', '4', '6', '6',
            llama, '5', '4', llama, '3', '5', '2', '5', '1', '5', '5', '5', '2', '1', llama, '1', '2',
            llama, '4', '4', '4', '3', '1', '6', '3', '5', '3', '2', '6', '6', '3', '2', llama, '1', '6',
            '3', '4', '1', '2', '5']
          actions:
          - {seat: 0, type: draw, by: player}
          - {seat: 1, type: play, card: '4', by: player}
          - {seat: 0, type: play, card: '4', by: player}
          - {seat: 1, type: quit, by: player}
          - {seat: 0, type: quit, by: player}
          points: [22, 16]
        - deck: [llama, '1', '4', '5', '6', '5', '3', '1', '4', '6', '6', '6', '3', llama, llama, '2',
            '6', '2', '4', '1', llama, '4', '3', '3', '5', '6', llama, '2', '3', llama, '5', '1', '2',
            '3', '2', '6', '5', llama, '4', '1', '3', '6', '4', '2', '2', '5', '1', '5', '5', '4', '1',
            '2', llama, '4', '1', '3']
          actions:
          - {seat: 0, type: play, card: '4', by: player}
          - {seat: 1, type: play, card: '4', by: player}
          - {seat: 0, type: play, card: '5', by: player}
          - {seat: 1, type: quit, by: player}
          - {seat: 0, type: quit, by: player}
          points: [44, 26]
        winners: [1]
    Replay:
      value:
        items:
        - turn: 17
          round: 2
          top_card: '1'
          draw_pile: 36
          seats:
          - seat: 0
            hand: ['1']
            quit: false
            points: 12
          action: {turn: 17, seat: 0, type: play, by: player}
        next: '50'
    Report:
      value: {id: 5f2b7c0e9a41d3b68c07e1f4, text: Nice llama!, game: 5f2b7c0e9a41d3b68c07e1f4, event: text,
        player_id: 8c41d7e02b6f95a3c1e07d52, created_at: '2027-01-02T09:00:00Z'}
    Review:
      value:
        items:
        - turn: 17
          round: 2
          top_card: '4'
          hand: ['2', '4', '5']
          played: {type: play, card: '4'}
          expert: {type: play, card: '5'}
          chance: 0.46
          cost: 0.04
          by: player
          hand_points: 12
          draw_pile: 36
          seats:
          - {seat: 0, cards: 4, quit: false, points: 12}
          why: Playing the 5 would have left your hand worth 6 points, and the 4 left it worth 7 points.
        own_moves: 31
        next: null
    SeatedGuest:
      value:
        player:
          id: 8c41d7e02b6f95a3c1e07d52
          name: anna
          locale: ca
          timezone: Europe/Madrid
          mail: every_turn
          mail_talk: ask
          quiet_hours: null
          default_orders: null
          program: false
          operator: false
          email: anna@example.org
          email_confirmed: true
          email_bounced: false
          mail_failure: {cause: dead, since: '2027-01-08T19:04:00Z'}
          push_ended_at: '2027-01-08T19:04:00Z'
          addresses:
          - {email: anna@example.org, main: true, confirmed: true, bounced: false}
          has_password: true
          holiday: null
          holiday_seconds_left: 2592000
          invitations_held: 0
          child: false
          rights: [organise, join, play_on, browse, account, programs, children]
          created_at: '2027-01-02T09:00:00Z'
        token: lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ
        game:
          ends_at: 40
          turn: 8
          round: 2
          to_move: 0
          draw_pile: 43
          history:
          - {turn: 6, seat: 0, type: play, card: '4', by: player}
          - {turn: 7, seat: 1, type: play, card: '4', by: player}
          rounds:
          - round: 1
            went_out: null
            seats:
            - seat: 0
              hand: ['1', '2', '3', '6', '6', llama]
              change: 22
              points: 22
            - seat: 1
              hand: ['1', '2', '3', llama, llama]
              change: 16
              points: 16
          you:
            seat: 0
            hand: ['1', '5', '5', '6', llama]
            hand_points: 22
            legal_actions:
            - {type: play, card: '5'}
            - {type: draw}
            - {type: quit}
          winners: []
          id: 5f2b7c0e9a41d3b68c07e1f4
          name: Friday llamas
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          league: null
          visibility: private
          turn_seconds: 86400
          bank_seconds: 172800
          stand_in_level: steady
          rated: false
          over_rating_limit: false
          routine: false
          live: false
          daily: '2027-01-04'
          match: null
          created_at: '2027-01-02T09:00:00Z'
          finished_at: null
          status: active
          paused: false
          asleep: false
          all_away: false
          deadline: '2027-01-08T19:04:00Z'
          hand_over_at: '2027-01-08T19:04:00Z'
          top_card: '4'
          first_card: '3'
          seats:
          - seat: 0
            cards: 5
            quit: false
            points: 22
            chips: {black: 2, white: 2}
            name: anna
            player_id: 8c41d7e02b6f95a3c1e07d52
            kind: player
            level: null
            program: false
            child: false
            state: joined
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          - seat: 1
            cards: 5
            quit: false
            points: 16
            chips: {black: 1, white: 6}
            name: hide
            player_id: e97a03c5d18b42f6a0c93b7e
            kind: player
            level: null
            program: false
            child: false
            state: joined
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
          rematch: null
    Sent:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4-42
        game: 5f2b7c0e9a41d3b68c07e1f4
        at: '2027-01-05T19:04:00Z'
        type: your_turn
        turn: 17
        deadline: '2027-01-08T19:04:00Z'
        owner: {id: 8c41d7e02b6f95a3c1e07d52, name: anna}
    SignInLink:
      value: {url: 'https://llama.example.org/sign-in/k5xw4zlsmfwgs3tfmqqgk6dbnu', expires_at: '2027-01-08T19:04:00Z'}
    SignedUp:
      value:
        player:
          id: 8c41d7e02b6f95a3c1e07d52
          name: anna
          locale: ca
          timezone: Europe/Madrid
          mail: every_turn
          mail_talk: ask
          quiet_hours: null
          default_orders: null
          program: false
          operator: false
          email: anna@example.org
          email_confirmed: true
          email_bounced: false
          mail_failure: {cause: dead, since: '2027-01-08T19:04:00Z'}
          push_ended_at: '2027-01-08T19:04:00Z'
          addresses:
          - {email: anna@example.org, main: true, confirmed: true, bounced: false}
          has_password: true
          holiday: null
          holiday_seconds_left: 2592000
          invitations_held: 0
          child: false
          rights: [organise, join, play_on, browse, account, programs, children]
          created_at: '2027-01-02T09:00:00Z'
        token: lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ
    SiteInfo:
      value:
        version: 1.2.0
        sign_up: open
        watching: players
        min_turn_seconds: 60
        locales: [ca]
    Statistics:
      value:
        games: 1
        wins: 1
        rounds: 1
        went_out: 0
        points_a_round: 0.833
        against_bots: {}
        against_friends:
        - {games: 1, wins: 1, their_wins: 1, player_id: 8c41d7e02b6f95a3c1e07d52, name: anna}
        ratings: [1]
    Story:
      value:
        said:
        - id: 5f2b7c0e9a41d3b68c07e1f4-42
          game: 5f2b7c0e9a41d3b68c07e1f4
          at: '2027-01-08T19:04:00Z'
          type: action
          action: {turn: 7, seat: 1, type: play, card: '4', by: player}
        endings:
        - {game: 5f2b7c0e9a41d3b68c07e1f4, round: 2, text: Nice llama!}
        for_you: text
        lead: text
        result: text
        tally:
          played: 1
          wins: [1]
        seen: text
    Tip:
      value: {tip: text}
    Token:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4
        label: my client
        scopes: [read]
        created_at: '2027-01-02T09:00:00Z'
        expires_at: null
        last_used_at: '2027-01-08T19:04:00Z'
        app_id: null
    TokenList:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          label: my client
          scopes: [read]
          created_at: '2027-01-02T09:00:00Z'
          expires_at: null
          last_used_at: '2027-01-08T19:04:00Z'
          app_id: null
        next: '50'
    View:
      value:
        ends_at: 40
        turn: 8
        round: 2
        to_move: 0
        draw_pile: 43
        history:
        - {turn: 6, seat: 0, type: play, card: '4', by: player}
        - {turn: 7, seat: 1, type: play, card: '4', by: player}
        rounds:
        - round: 1
          went_out: null
          seats:
          - seat: 0
            hand: ['1', '2', '3', '6', '6', llama]
            change: 22
            points: 22
          - seat: 1
            hand: ['1', '2', '3', llama, llama]
            change: 16
            points: 16
        you:
          seat: 0
          hand: ['1', '5', '5', '6', llama]
          hand_points: 22
          legal_actions:
          - {type: play, card: '5'}
          - {type: draw}
          - {type: quit}
        winners: []
        id: 5f2b7c0e9a41d3b68c07e1f4
        name: Friday llamas
        organiser: 8c41d7e02b6f95a3c1e07d52
        organiser_name: anna
        league: null
        visibility: private
        turn_seconds: 86400
        bank_seconds: 172800
        stand_in_level: steady
        rated: false
        over_rating_limit: false
        routine: false
        live: false
        daily: '2027-01-04'
        match: null
        created_at: '2027-01-02T09:00:00Z'
        finished_at: null
        status: active
        paused: false
        asleep: false
        all_away: false
        deadline: '2027-01-08T19:04:00Z'
        hand_over_at: '2027-01-08T19:04:00Z'
        top_card: '4'
        first_card: '3'
        seats:
        - seat: 0
          cards: 5
          quit: false
          points: 22
          chips: {black: 2, white: 2}
          name: anna
          player_id: 8c41d7e02b6f95a3c1e07d52
          kind: player
          level: null
          program: false
          child: false
          state: joined
          declined: false
          stand_in: false
          wants_pause: false
          bank_left: 172800
          rating_change: null
          newcomer: false
          away_until: null
        - seat: 1
          cards: 5
          quit: false
          points: 16
          chips: {black: 1, white: 6}
          name: hide
          player_id: e97a03c5d18b42f6a0c93b7e
          kind: player
          level: null
          program: false
          child: false
          state: joined
          declined: false
          stand_in: false
          wants_pause: false
          bank_left: 172800
          rating_change: null
          newcomer: false
          away_until: null
        commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
        rematch: null
    ViewList:
      value:
        items:
        - ends_at: 40
          turn: 8
          round: 2
          to_move: 0
          draw_pile: 43
          history:
          - {turn: 6, seat: 0, type: play, card: '4', by: player}
          - {turn: 7, seat: 1, type: play, card: '4', by: player}
          rounds:
          - round: 1
            went_out: null
            seats:
            - seat: 0
              hand: ['1', '2', '3', '6', '6', llama]
              change: 22
              points: 22
            - seat: 1
              hand: ['1', '2', '3', llama, llama]
              change: 16
              points: 16
          you:
            seat: 0
            hand: ['1', '5', '5', '6', llama]
            hand_points: 22
            legal_actions:
            - {type: play, card: '5'}
            - {type: draw}
            - {type: quit}
          winners: []
          id: 5f2b7c0e9a41d3b68c07e1f4
          name: Friday llamas
          organiser: 8c41d7e02b6f95a3c1e07d52
          organiser_name: anna
          league: null
          visibility: private
          turn_seconds: 86400
          bank_seconds: 172800
          stand_in_level: steady
          rated: false
          over_rating_limit: false
          routine: false
          live: false
          daily: '2027-01-04'
          match: null
          created_at: '2027-01-02T09:00:00Z'
          finished_at: null
          status: active
          paused: false
          asleep: false
          all_away: false
          deadline: '2027-01-08T19:04:00Z'
          hand_over_at: '2027-01-08T19:04:00Z'
          top_card: '4'
          first_card: '3'
          seats:
          - seat: 0
            cards: 5
            quit: false
            points: 22
            chips: {black: 2, white: 2}
            name: anna
            player_id: 8c41d7e02b6f95a3c1e07d52
            kind: player
            level: null
            program: false
            child: false
            state: joined
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          - seat: 1
            cards: 5
            quit: false
            points: 16
            chips: {black: 1, white: 6}
            name: hide
            player_id: e97a03c5d18b42f6a0c93b7e
            kind: player
            level: null
            program: false
            child: false
            state: joined
            declined: false
            stand_in: false
            wants_pause: false
            bank_left: 172800
            rating_change: null
            newcomer: false
            away_until: null
          commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
          rematch: null
        next: '50'
    WaitingView:
      value:
        ends_at: 40
        turn: 1
        round: 0
        to_move: null
        draw_pile: 0
        history: []
        rounds: []
        you:
          seat: 0
          hand: []
          hand_points: 0
          legal_actions: []
        winners: []
        id: 5f2b7c0e9a41d3b68c07e1f4
        name: Friday llamas
        organiser: 8c41d7e02b6f95a3c1e07d52
        organiser_name: anna
        league: null
        visibility: private
        turn_seconds: 86400
        bank_seconds: 172800
        stand_in_level: steady
        rated: false
        over_rating_limit: false
        routine: false
        live: false
        daily: '2027-01-04'
        match: null
        created_at: '2027-01-02T09:00:00Z'
        finished_at: null
        status: waiting
        paused: false
        asleep: false
        all_away: false
        deadline: null
        hand_over_at: '2027-01-08T19:04:00Z'
        top_card: null
        first_card: null
        seats:
        - seat: 0
          cards: 0
          quit: false
          points: 0
          chips: {black: 0, white: 0}
          name: anna
          player_id: 8c41d7e02b6f95a3c1e07d52
          kind: player
          level: null
          program: false
          child: false
          state: joined
          declined: false
          stand_in: false
          wants_pause: false
          bank_left: 172800
          rating_change: null
          newcomer: false
          away_until: null
        - seat: 1
          cards: 0
          quit: false
          points: 0
          chips: {black: 0, white: 0}
          name: null
          player_id: null
          kind: player
          level: null
          program: false
          child: false
          state: open
          declined: false
          stand_in: false
          wants_pause: false
          bank_left: 172800
          rating_change: null
          newcomer: false
          away_until: null
        commitment: 630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd
        rematch: null
    Webhook:
      value:
        id: 5f2b7c0e9a41d3b68c07e1f4
        url: https://example.org/hook
        format: json
        events: [your_turn]
        active: true
        created_at: '2027-01-02T09:00:00Z'
        failing_since: null
        token_id: null
    WebhookList:
      value:
        items:
        - id: 5f2b7c0e9a41d3b68c07e1f4
          url: https://example.org/hook
          format: json
          events: [your_turn]
          active: true
          created_at: '2027-01-02T09:00:00Z'
          failing_since: null
          token_id: null
        next: '50'
    email_taken:
      value: {type: 'about:blank', title: Conflict, status: 409, code: email_taken, detail: Another account
          has this address.}
    forbidden:
      value: {type: 'about:blank', title: Forbidden, status: 403, code: forbidden, detail: This token
          lacks the scope account.}
    game_not_active:
      value: {type: 'about:blank', title: Conflict, status: 409, code: game_not_active, detail: The game
          is over.}
    game_not_finished:
      value: {type: 'about:blank', title: Conflict, status: 409, code: game_not_finished, detail: The
          game is not over yet.}
    illegal_action:
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: illegal_action
        detail: You cannot play that card now.
        legal_actions:
        - {type: draw}
        - {type: quit}
    internal_error:
      value: {type: 'about:blank', title: Internal Server Error, status: 500, code: internal_error, detail: Something
          went wrong on our side. Try again.}
    invalid_request:
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: invalid_request
        detail: 'colour: Unknown field.'
        errors:
          colour: [Unknown field.]
    malformed_request:
      value: {type: 'about:blank', title: Bad Request, status: 400, code: malformed_request, detail: The
          body must be a JSON object.}
    name_taken:
      value: {type: 'about:blank', title: Conflict, status: 409, code: name_taken, detail: 'Somebody already
          has that name, or one that looks like it. Choose another.'}
    no_free_seat:
      value: {type: 'about:blank', title: Conflict, status: 409, code: no_free_seat, detail: This game
          has no free seat.}
    not_found:
      value: {type: 'about:blank', title: Not Found, status: 404, code: not_found, detail: There is nothing
          at this address.}
    not_your_turn:
      value: {type: 'about:blank', title: Conflict, status: 409, code: not_your_turn, detail: It is not
          your turn.}
    rate_limited:
      value: {type: 'about:blank', title: Too Many Requests, status: 429, code: rate_limited, detail: That
          was too often. Try again in 12 seconds.}
    stale_turn:
      value: {type: 'about:blank', title: Conflict, status: 409, code: stale_turn, detail: That turn has
          passed.}
    too_large:
      value: {type: 'about:blank', title: Request Entity Too Large, status: 413, code: too_large, detail: The
          request is over 64 KiB.}
    unauthenticated:
      value: {type: 'about:blank', title: Unauthorized, status: 401, code: unauthenticated, detail: 'This
          sign-in is unknown, expired or revoked.'}
    unavailable:
      value: {type: 'about:blank', title: Service Unavailable, status: 503, code: unavailable, detail: The
          database is away. Try again in 5 seconds.}
    unreachable:
      value: {type: 'about:blank', title: Conflict, status: 409, code: unreachable, detail: The invitation
          cannot be mailed.}
