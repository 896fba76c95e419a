const core = require('fast25519');
const keys = require('fast25519/keys');
const ssh = require('fast25519/ssh');
const webcrypto = require('fast25519/webcrypto');
const { runJob } = require('./job.cjs');

exports.report = () => runJob({ core, keys, ssh, webcrypto });
