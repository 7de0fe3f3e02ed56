package remote

// Describe lets the tests draw a card without a home.
var Describe = describe
