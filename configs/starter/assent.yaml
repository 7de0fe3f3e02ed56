# assent's settings. Every key is optional, and a change counts once it is
# committed. The assistant may propose a change to the keys marked *.

playbook: main # * the active playbook
action_tool_policy: ask # * off | ask | allow; an edit always asks

# With no model named here, assent uses an API key from the environment, or
# ollama or llama-server on PATH.
model:
  # base_url: http://127.0.0.1:11434/v1
  # api_key_env: OPENAI_API_KEY # the variable's name, never the key
  # name: qwen3:8b # *
  temperature: 0.7 # *

# The critic judges high-stakes changes. It uses the model above unless it is
# given a base_url or a name of its own.
critic:
  on_error: hold # hold | open

agent:
  max_steps: 25 # * model calls in one turn

approval:
  timeout: 5m # how long a chat waits for your answer
