from genenetval_cy.cli import main

main()
