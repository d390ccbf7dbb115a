# Made by `python -m tools.openapi` from the routes in backend/whosays/server/routes. Do not edit.
openapi: 3.1.0
info:
  title: whosays
  version: 0.1.0
  summary: Check a claim against the web or a text, with models that run on this machine.
  description: http-api.md has the limits and the rules of access. Later releases may add keys to a reply. In a
    request, a null counts as absent.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
- url: http://127.0.0.1:{port}
  variables:
    port: {default: '8437'}
security:
- token: []
paths:
  /v1/checks:
    post:
      operationId: startCheck
      summary: Start a check.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewCheck'}
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Queued'}
          headers:
            Location:
              schema: {type: string}
        '429': {$ref: '#/components/responses/Busy'}
        default: {$ref: '#/components/responses/Error'}
  /v1/checks/{id}:
    get:
      operationId: readCheck
      summary: The result so far, or as the history has it.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Result'}
        default: {$ref: '#/components/responses/Error'}
  /v1/checks/{id}/cancel:
    post:
      operationId: cancelCheck
      summary: Stop a check. A finished one stays as it is.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Result'}
        default: {$ref: '#/components/responses/Error'}
  /v1/checks/{id}/events:
    get:
      operationId: followCheck
      summary: The result as it grows.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      - name: Last-Event-ID
        in: header
        description: Replay from the event after this one.
        schema: {type: integer}
      responses:
        '200':
          description: Server-sent events named `result`, each with a whole Result as its data. The last is finished.
          content:
            text/event-stream:
              schema: {type: string}
        '429': {$ref: '#/components/responses/Busy'}
        default: {$ref: '#/components/responses/Error'}
  /v1/queries:
    post:
      operationId: previewQueries
      summary: Every query that a check may send. Nothing is sent.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CheckBody'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Preview'}
        default: {$ref: '#/components/responses/Error'}
  /v1/scans:
    post:
      operationId: scanText
      summary: The sentences of a text that are most worth checking.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Scan'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Scanned'}
        default: {$ref: '#/components/responses/Error'}
  /v1/history:
    get:
      operationId: searchHistory
      summary: Saved checks, newest first.
      parameters:
      - name: q
        in: query
        description: Each word must start a word of the claim, or of the page's title or address.
        schema: {type: string, default: ''}
      - name: limit
        in: query
        schema: {type: integer, maximum: 1000, minimum: 0, default: 50}
      - name: offset
        in: query
        schema: {type: integer, maximum: 1000000000, minimum: 0, default: 0}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Entries'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: restoreCheck
      summary: Put a deleted check back as it was read, without its cached pages.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SavedCheck'}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {const: restored, type: string}
                required: [status]
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: clearHistory
      summary: Erase every check from disk and from memory, and empty the cache.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {const: deleted, type: string}
                required: [status]
        default: {$ref: '#/components/responses/Error'}
  /v1/history/{id}:
    get:
      operationId: readSavedCheck
      summary: A saved check, with a request that runs it again.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SavedCheck'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: deleteCheck
      summary: Erase a check from disk and from memory, with the cached answers and pages that it used.
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {const: deleted, type: string}
                required: [status]
        default: {$ref: '#/components/responses/Error'}
  /v1/settings:
    get:
      operationId: readSettings
      summary: The settings that the API may change.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Options'}
        default: {$ref: '#/components/responses/Error'}
    patch:
      operationId: changeSettings
      summary: Save all of these values, or none.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SettingChanges'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Options'}
        default: {$ref: '#/components/responses/Error'}
  /v1/sites/import:
    post:
      operationId: importSites
      summary: Add a CSV file's sites to the blocked and trusted lists.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SitesFile'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Options'}
        default: {$ref: '#/components/responses/Error'}
  /v1/sessions:
    post:
      operationId: openSession
      summary: Trade the welcome link's one-time code, or the token, for the welcome page's session.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Code'}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Session'}
        default: {$ref: '#/components/responses/Error'}
  /v1/pairings:
    post:
      operationId: startPairing
      summary: Ask to pair. Only an extension's origin may.
      security: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewPairing'}
        default: {$ref: '#/components/responses/Error'}
  /v1/pairings/confirm:
    post:
      operationId: confirmPairing
      summary: Confirm the code that an extension shows, so that it can collect the token.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Code'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status: {const: confirmed, type: string}
                required: [status]
        default: {$ref: '#/components/responses/Error'}
  /v1/pairings/status:
    post:
      operationId: pairingStatus
      summary: Whether the extension that showed this code has collected the token.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Code'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    enum: [pending, confirmed, collected]
                    type: string
                required: [status]
        default: {$ref: '#/components/responses/Error'}
  /v1/pairings/{id}:
    get:
      operationId: pollPairing
      summary: Whether the reader has confirmed. A confirmed pairing gives the token once, and 404 after that.
      security: []
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                anyOf:
                - type: object
                  properties:
                    status: {const: pending, type: string}
                  required: [status]
                - {$ref: '#/components/schemas/Paired'}
        default: {$ref: '#/components/responses/Error'}
  /v1/health:
    get:
      operationId: health
      summary: The daemon's version, and how far its models have come.
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        default: {$ref: '#/components/responses/Error'}
  /v1/extension:
    get:
      operationId: extensionFolder
      summary: Where to load the extension from.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Extension'}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: '`whosays token` prints it.'}
  responses:
    Busy:
      description: Too many checks are under way, or too many streams are open.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content:
        application/json:
          schema: &id001 {$ref: '#/components/schemas/Error'}
    Error:
      description: 400, 401, 403, 404, 405, 413 or 500. The message names the next step.
      content:
        application/json:
          schema: *id001
  schemas:
    Verdict:
      type: string
      enum: [supported, refuted, mixed, inconclusive, out_of_context]
    Rating:
      type: string
      enum: ['true', mostly-true, half-true, barely-true, 'false', pants-fire]
    Stance:
      type: string
      enum: [supports, refutes, neutral]
    Status:
      type: string
      enum: [queued, running, done, not_checkable, search_failed, cancelled, error]
    Stage:
      type: string
      enum: [models, retrieve, rank, judge, reason]
    Profile:
      type: string
      enum: [default, paper]
    SourceKind:
      type: string
      enum: [reference, government, academic, fact-checker, news, user-generated, satire, unknown]
    Failure:
      type: object
      properties:
        code: {type: string}
        message: {type: string}
      required: [code, message]
    Review:
      type: object
      properties:
        claim: {type: string}
        rating: {type: string}
        publisher: {type: string, default: ''}
      required: [claim, rating]
      description: A ruling that a page states in ClaimReview markup. `claim` may not be the reader's.
    Excerpt:
      type: object
      properties:
        text: {type: string}
        url: {type: string, default: ''}
        title: {type: string, default: ''}
        date:
          anyOf:
          - {type: string, format: date}
          - {type: 'null'}
          default: null
        snippet: {type: boolean, default: false}
        reviews:
          type: array
          items: {$ref: '#/components/schemas/Review'}
          default: []
      required: [text]
      description: A document as requests and results hold it. It cannot say how far it is to be trusted.
    File:
      type: object
      properties:
        name: {type: string}
        data: {type: string, contentEncoding: base64}
      required: [name, data]
    Reason:
      type: object
      properties:
        text: {type: string, description: '`[n]` cites `evidence[n-1]`.'}
        by:
          enum: [model, template]
          type: string
        checked: {type: boolean, description: 'False only for Triple-R''s reason, which is shown as the model wrote
            it.'}
      required: [text, by, checked]
    Difference:
      type: object
      properties:
        claim_says: {type: string}
        source_says: {type: string}
      required: [claim_says, source_says]
      description: A figure or date on which the claim and a quote disagree, each in its own words.
    Evidence:
      type: object
      properties:
        quote: {type: string}
        url: {type: string}
        title: {type: string}
        stance: {$ref: '#/components/schemas/Stance'}
        page:
          anyOf:
          - {type: integer}
          - {type: 'null'}
          description: A PDF's page, or a slide.
        lead_in: {type: string, description: 'The sentence before the quote, where the quote is unclear without
            it.'}
        difference:
          anyOf:
          - {$ref: '#/components/schemas/Difference'}
          - {type: 'null'}
        note: {type: string, description: 'Why the quote counts for less than it seems to, in words for the reader.'}
        site: {type: string}
        kind: {$ref: '#/components/schemas/SourceKind'}
        trusted: {type: boolean}
        date:
          anyOf:
          - {type: string, format: date}
          - {type: 'null'}
        snippet: {type: boolean, description: Only a search snippet could be read.}
        sheet: {type: string, description: A workbook's sheet.}
        cells: {type: string, description: 'The quote''s cells in a sheet or a CSV file, as in "A3:D3".'}
        anchor: {type: string, description: The id of the part of a web page that holds the quote.}
      required: [quote, url, title, stance, page, lead_in, difference, note, site, kind, trusted, date, snippet]
    Request:
      type: object
      properties:
        url: {type: string}
        outcome: {type: string}
      required: [url, outcome]
    Receipt:
      type: object
      properties:
        queries:
          type: array
          items: {$ref: '#/components/schemas/Query'}
        requests:
          type: array
          items: {$ref: '#/components/schemas/Request'}
      description: All that left the machine during a check.
      required: [queries, requests]
    FactCheck:
      type: object
      properties:
        publisher: {type: string}
        url: {type: string}
        claim: {type: string}
        rating: {type: string}
        opposite: {type: boolean, description: The ruling is on the claim's negation.}
      required: [publisher, url, claim, rating, opposite]
      description: A fact-checker's ruling on the reader's claim.
    Searched:
      type: object
      properties:
        pages_read: {type: integer}
        pages_found: {type: integer}
        cached_at:
          anyOf:
          - {type: string, format: date-time}
          - {type: 'null'}
          description: When this search was made, if all of its answers came from the cache.
        incomplete: {type: boolean, description: 'An engine did not answer, so more may be there to find.'}
      required: [pages_read, pages_found, cached_at, incomplete]
      description: 'How a search went: "read 4 of 7 pages".'
    Operand:
      type: object
      properties:
        text: {type: string, description: 'As it stands in the working, and in the quote.'}
        evidence: {type: integer, description: 'The quote is `evidence[n-1]`.'}
      required: [text, evidence]
    Working:
      type: object
      properties:
        text: {type: string, description: 'As in "$1,000 to $1,050 is +5%; the claim says +50%".'}
        operands:
          type: array
          items: {$ref: '#/components/schemas/Operand'}
          description: In the order in which they stand in `text`.
        agrees: {type: boolean, description: The result is what the claim says.}
        decides: {type: boolean, description: 'If not, the figures may be about something else, and this is only
            a note.'}
      required: [text, operands, agrees, decides]
      description: A sum done by code on the quotes' figures.
    Result:
      type: object
      properties:
        id: {type: string}
        claim: {type: string, description: The claim as given.}
        checked_as: {type: string, description: The claim as resolved.}
        status: {$ref: '#/components/schemas/Status'}
        stage:
          anyOf:
          - {$ref: '#/components/schemas/Stage'}
          - {type: 'null'}
          description: The stage at work while `status` is "running".
        profile: {$ref: '#/components/schemas/Profile'}
        verdict:
          anyOf:
          - {$ref: '#/components/schemas/Verdict'}
          - {type: 'null'}
        probabilities:
          anyOf:
          - type: object
            additionalProperties: {type: number, minimum: 0, maximum: 1}
            propertyNames: {$ref: '#/components/schemas/Verdict'}
          - {type: 'null'}
        confidence:
          anyOf:
          - {type: number, minimum: 0, maximum: 1}
          - {type: 'null'}
        rating:
          anyOf:
          - {$ref: '#/components/schemas/Rating'}
          - {type: 'null'}
        rating_probabilities:
          anyOf:
          - type: object
            additionalProperties: {type: number, minimum: 0, maximum: 1}
            propertyNames: {$ref: '#/components/schemas/Rating'}
          - {type: 'null'}
        reason:
          anyOf:
          - {$ref: '#/components/schemas/Reason'}
          - {type: 'null'}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Evidence'}
          description: Best first.
        receipt: {$ref: '#/components/schemas/Receipt'}
        timings:
          type: object
          additionalProperties: {type: number}
          description: Seconds to the `verdict`, to the `total`, and for each stage.
        notices:
          type: array
          items: {type: string}
          description: Things that went wrong without stopping the check, in words for the reader.
        error:
          anyOf:
          - {$ref: '#/components/schemas/Failure'}
          - {type: 'null'}
          description: Why a check failed, or why the selection is `not_checkable`.
        fact_checks:
          type: array
          items: {$ref: '#/components/schemas/FactCheck'}
        searched:
          anyOf:
          - {$ref: '#/components/schemas/Searched'}
          - {type: 'null'}
        documents:
          type: array
          items: {$ref: '#/components/schemas/Excerpt'}
          description: The sentences that were ranked. Sent back with `as_source`, they are judged again with no
            search.
        as_source: {type: boolean}
        parts:
          type: array
          items: {$ref: '#/components/schemas/Result'}
          description: A result for each claim, only where the selection holds several.
        basis:
          type: array
          items: {type: string}
          description: What the verdict rests on, or what was found in place of one, in sentences for the reader.
        unknown_subject: {type: string, description: 'The word, such as "He", that stands for someone whom nothing
            names. Otherwise empty.'}
        working:
          anyOf:
          - {$ref: '#/components/schemas/Working'}
          - {type: 'null'}
      required: [id, claim, checked_as, status, stage, profile, verdict, probabilities, confidence, rating, rating_probabilities,
        reason, evidence, receipt, timings, notices, error, fact_checks, searched, documents, as_source, basis,
        unknown_subject, working]
      description: A check as far as it has come. `to_json` gives the documented result object.
    Query:
      type: object
      properties:
        source: {type: string}
        query: {type: string}
      required: [source, query]
    CheckRequest:
      type: object
      properties:
        claim: {type: string, minLength: 1, maxLength: 10000}
        context: {type: string, default: '', description: 'The claim''s paragraph, after the headline and the paragraphs
            before it, one a line.'}
        page_title: {type: string, default: ''}
        page_url: {type: string, default: ''}
        date:
          anyOf:
          - {type: string, format: date}
          - {type: 'null'}
          default: null
          description: When the claim was made.
        as_of:
          anyOf:
          - {type: string, format: date}
          - {type: 'null'}
          default: null
          description: Ignore pages published later.
        documents:
          anyOf:
          - type: array
            items: {$ref: '#/components/schemas/Excerpt'}
          - {type: 'null'}
          default: null
          description: These stand in for search results. Absent, whosays searches; empty, a search found nothing.
          maxItems: 10000
        as_source: {type: boolean, default: false, description: The documents are the source text.}
        source_urls:
          type: array
          items: {type: string, format: uri}
          default: []
          description: Pages to fetch and use as source text, in addition to `documents`.
          maxItems: 20
        reason: {type: boolean, default: true, description: 'Without a reason, the check stops at the verdict.'}
        profile:
          anyOf:
          - {$ref: '#/components/schemas/Profile'}
          - {type: 'null'}
          default: null
        force: {type: boolean, default: false, description: Check what looks uncheckable.}
        fresh: {type: boolean, default: false, description: Use nothing from the cache.}
        store: {type: boolean, default: true, description: 'Switched off, all of the check stays off the disk.'}
        edited_from: {type: string, default: '', description: 'The page''s own words, where `claim` is a rewording.
            `context` then only tells the page''s copies.'}
        fingerprints:
          type: array
          items: {type: string}
          default: []
          description: From a saved check. They stand in for its `context`, which was not kept, in knowing those
            copies.
        without:
          type: array
          items: {type: string}
          default: []
          description: Sources that the reader struck out, by address, or by title where they have none.
        from_link: {type: boolean, default: false, description: 'The page chose `source_urls`, not the reader, so
            they are trusted no further than search results.'}
        allow_blocked: {type: boolean, default: false, description: Read such a link even though its site is blocked.}
        replaces: {type: string, default: '', description: 'The id of an earlier check that came to nothing, whose
            place in the history this one takes.'}
      required: [claim]
      description: What a reader asks for. The fields are keys of `POST /v1/checks`.
    SavedCheck:
      type: object
      properties:
        created_at: {type: string, format: date-time}
        request: {$ref: '#/components/schemas/CheckRequest'}
        result: {$ref: '#/components/schemas/Result'}
      required: [created_at, request, result]
    SettingValues:
      type: object
      properties:
        sources:
          items:
            type: string
            enum: [duckduckgo, wikipedia, searxng, library]
          type: array
        searxng_url: {type: string}
        blocked_sites:
          items: {type: string}
          type: array
        trusted_sites:
          items: {type: string}
          type: array
        offline: {type: boolean}
        profile: {$ref: '#/components/schemas/Profile'}
        ranker:
          type: string
          enum: [cross-encoder, distilbert]
        reasoner:
          type: string
          examples: [whosays-360m, smollm2-1.7b, smollm2-360m, smollm2-135m]
        history: {type: boolean}
        history_days: {maximum: 36500, minimum: 0, type: integer}
        port: {maximum: 65535, minimum: 0, type: integer, description: 'A change takes 1024 or above, and waits
            for a restart.'}
      required: [sources, searxng_url, blocked_sites, trusted_sites, offline, profile, ranker, reasoner, history,
        history_days, port]
    Options:
      type: object
      properties:
        values: {$ref: '#/components/schemas/SettingValues'}
        locked:
          type: array
          items: {type: string}
          description: The names that a flag or a variable has fixed.
        choices:
          type: object
          additionalProperties:
            type: array
            items: {type: string}
          description: For a setting that has a list to choose from, that list.
      required: [values, locked, choices]
    Code:
      type: object
      properties:
        code: {type: string}
      required: [code]
    Error:
      type: object
      properties:
        error: {$ref: '#/components/schemas/Failure'}
      required: [error]
    NewCheck:
      allOf:
      - {$ref: '#/components/schemas/CheckBody'}
      type: object
      properties:
        priority:
          enum: [normal, low]
          type: string
          default: normal
          description: '`low` is for the many checks of a scan, which give way to a normal one.'
    Queued:
      type: object
      properties:
        id: {type: string}
      required: [id]
    CheckBody:
      allOf:
      - {$ref: '#/components/schemas/CheckRequest'}
      type: object
      properties:
        files:
          type: array
          items: {$ref: '#/components/schemas/File'}
          default: []
          description: Files to read as source text. Each is a text, Markdown, HTML, CSV, PDF, docx, odt, xlsx,
            ods, pptx, epub or eml file.
      description: A claim, and what to check it against.
    Preview:
      type: object
      properties:
        queries:
          type: array
          items: {$ref: '#/components/schemas/Query'}
      required: [queries]
    Scan:
      type: object
      properties:
        text: {type: string, maxLength: 1000000}
        limit: {type: integer, maximum: 100, minimum: 1, default: 10}
      required: [text]
    Candidate:
      type: object
      properties:
        text: {type: string}
        start: {type: integer}
        end: {type: integer}
        score: {type: number}
      required: [text, start, end, score]
    Scanned:
      type: object
      properties:
        claims:
          type: array
          items: {$ref: '#/components/schemas/Candidate'}
          description: Best first. Offsets count code points.
      required: [claims]
    Entry:
      type: object
      properties:
        id: {type: string}
        created_at: {type: string, format: date-time}
        claim: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        verdict:
          anyOf:
          - {$ref: '#/components/schemas/Verdict'}
          - {type: 'null'}
        page_title: {type: string}
        page_url: {type: string}
      required: [id, created_at, claim, status, verdict, page_title, page_url]
    Entries:
      type: object
      properties:
        entries:
          type: array
          items: {$ref: '#/components/schemas/Entry'}
      required: [entries]
    SettingChanges:
      type: object
      properties:
        sources:
          anyOf:
          - items:
              type: string
              enum: [duckduckgo, wikipedia, searxng, library]
            type: array
          - type: object
            description: In place of a whole list. What it does not name stays as it is.
            properties:
              add:
                items:
                  type: string
                  enum: [duckduckgo, wikipedia, searxng, library]
                type: array
              remove:
                items:
                  type: string
                  enum: [duckduckgo, wikipedia, searxng, library]
                type: array
        searxng_url: {type: string}
        blocked_sites:
          anyOf:
          - items: {type: string}
            type: array
          - type: object
            description: In place of a whole list. What it does not name stays as it is.
            properties:
              add:
                items: {type: string}
                type: array
              remove:
                items: {type: string}
                type: array
        trusted_sites:
          anyOf:
          - items: {type: string}
            type: array
          - type: object
            description: In place of a whole list. What it does not name stays as it is.
            properties:
              add:
                items: {type: string}
                type: array
              remove:
                items: {type: string}
                type: array
        offline: {type: boolean}
        profile: {$ref: '#/components/schemas/Profile'}
        ranker:
          type: string
          enum: [cross-encoder, distilbert]
        reasoner:
          type: string
          examples: [whosays-360m, smollm2-1.7b, smollm2-360m, smollm2-135m]
        history: {type: boolean}
        history_days: {maximum: 36500, minimum: 0, type: integer}
        port: {maximum: 65535, minimum: 0, type: integer, description: 'A change takes 1024 or above, and waits
            for a restart.'}
    SitesFile:
      type: object
      properties:
        data: {type: string, contentEncoding: base64}
        list:
          anyOf:
          - enum: [blocked, trusted]
            type: string
          - {type: 'null'}
          default: null
          description: For the rows that name no list.
      required: [data]
    Session:
      type: object
      properties:
        session: {type: string, description: 'A secret that is sent like the token, opens less, and lasts until
            the daemon stops.'}
      required: [session]
    NewPairing:
      type: object
      properties:
        id: {type: string}
        code: {type: string}
        expires_in: {type: integer}
      required: [id, code, expires_in]
      description: The reader has `expires_in` seconds to type `code` on the welcome page.
    Paired:
      type: object
      properties:
        status: {const: confirmed, type: string}
        token: {type: string}
      required: [status, token]
    ModelStatus:
      type: object
      properties:
        role:
          enum: [ranker, judge, arbiter, reasoner]
          type: string
        name: {type: string}
        state:
          enum: [missing, downloading, preparing, ready, failed]
          type: string
        done_bytes: {type: integer}
        total_bytes: {type: integer}
        message: {type: string}
      required: [role, name, state, done_bytes, total_bytes, message]
    Source:
      type: object
      properties:
        name: {type: string}
        label: {type: string}
      required: [name, label]
    Health:
      type: object
      properties:
        ready: {type: boolean, description: The models that a verdict needs are prepared.}
        models:
          type: array
          items: {$ref: '#/components/schemas/ModelStatus'}
        sources:
          type: array
          items: {$ref: '#/components/schemas/Source'}
          description: Every source that there is, chosen or not.
        status: {const: ok, type: string}
        name: {const: whosays, type: string}
        version: {type: string}
      required: [ready, models, sources, status, name, version]
    Extension:
      type: object
      properties:
        folder: {type: string}
      required: [folder]
