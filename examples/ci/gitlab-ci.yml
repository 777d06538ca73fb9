# Copy into .gitlab-ci.yml. The project's variable GOLDLIGHT_DEB is the URL of your build of the .deb.
stages: [check, merge]

.goldlight:
  image: buildpack-deps:bookworm-scm
  before_script:
    - curl -fsSLo /tmp/goldlight.deb "$GOLDLIGHT_DEB"
    - apt-get update && apt-get install -y --no-install-recommends /tmp/goldlight.deb

shard:
  extends: .goldlight
  stage: check
  parallel: 4
  script:
    - goldlight check --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "goldlight-out/shard-$CI_NODE_INDEX.json"
  artifacts: {when: always, paths: [goldlight-out], expire_in: 1 week}

# It also fails when a shard is lost.
merge:
  extends: .goldlight
  stage: merge
  when: always
  script:
    - goldlight merge goldlight-out/shard-*.json --junit results.xml --report report
  artifacts:
    when: always
    expose_as: image report
    paths: [report/]
    reports: {junit: results.xml}
