# For openapi-generator. `make spec` writes this file.
generatorName: go
additionalProperties:
  packageName: lamapost
  # Several enumerations have a value of the same name.
  enumClassPrefix: true
  # Events and actions are told apart by `type`.
  useOneOfDiscriminatorLookup: true
  # A later release may add fields to an answer.
  disallowAdditionalPropertiesIfNotPresent: false
# The constructor of a model X is called NewX, so no model can be.
modelNameMappings:
  NewAnnouncement: NewAnnouncementBody
  NewChild: NewChildBody
  NewLeague: NewLeagueBody
  NewPlayer: NewPlayerBody
  NewPushSubscription: NewPushSubscriptionBody
  NewReport: NewReportBody
  NewToken: NewTokenBody
  NewWebhook: NewWebhookBody
