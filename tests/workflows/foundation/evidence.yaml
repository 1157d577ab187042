{
  "version": 2,
  "claims": [
    {"id": "sent", "scenario": "A loan due today puts one email in the test outbox.", "impact": "low"},
    {"id": "subject", "scenario": "The email's subject is \"Your loan is due\".", "impact": "low"}
  ]
}
